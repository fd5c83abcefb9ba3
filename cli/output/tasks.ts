import { describeTask, taskDetails } from "../../domain/digest/tasks.js";
import { channelLabel } from "../../domain/names.js";
import type { Grant } from "../../domain/schemas/grants.js";
import type { Task } from "../../domain/schemas/tasks.js";
import { ago, count, table, until } from "./format.js";
import { safeLine } from "./safe-text.js";

export function formatTaskState(task: Task): string {
  return safeLine(describeTask(task));
}

/** Its state, and the terms that its thread does not show. */
export function formatTask(task: Task): string {
  const { dependsOn, paths, grantId, jobId, afterAll } = task;
  const terms = [
    dependsOn.length > 0 && `After: ${dependsOn.join(" ")}`,
    afterAll && "After every task above it in its plan.",
    paths.length > 0 && `Paths: ${paths.join(" ")}`,
    jobId ? `Part of job ${jobId}.` : grantId && `Under grant ${grantId}.`,
  ];
  return [formatTaskState(task), ...terms.flatMap((line) => (line ? safeLine(line) : []))].join("\n");
}

export function formatTaskList(tasks: Task[]): string {
  return table(
    ["ID", "CHANNEL", "STATE", "TITLE"],
    tasks.map((task) => {
      const details = [...taskDetails(task), ...(task.reason ? [task.reason] : [])].join("; ");
      return [task.id, channelLabel(task.channel), task.state, details ? `${task.title}  (${details})` : task.title];
    }),
  );
}

export function formatGrant({ id, to, tasks, channel, endsAt, loopCap }: Grant): string {
  const cap = loopCap ? `, each with a cap of ${loopCap}` : "";
  return safeLine(
    `Grant ${id}: ${to.name} may create ${count(tasks, "task")} in ${channelLabel(channel)}${cap}. It ends ${until(endsAt)}.`,
  );
}

export function formatGrantList(grants: Grant[]): string {
  return table(
    ["ID", "CHANNEL", "TO", "BY", "USED", "ENDS"],
    grants.map(({ id, channel, to, by, used, tasks, endsAt, revokedBy }) => [
      id,
      channelLabel(channel),
      to.display,
      by.display,
      `${used} of ${tasks}`,
      Date.parse(endsAt) > Date.now() && !revokedBy
        ? until(endsAt)
        : `${revokedBy ? `revoked by ${revokedBy}` : "ended"} ${ago(endsAt)}`,
    ]),
  );
}
