import { channelLabel } from "../../domain/names.js";
import { mayHaveMore } from "../../domain/needs.js";
import { describeSpending } from "../../domain/runs/spending.js";
import type { MorningDigest, Need, StuckTask, Tally } from "../../domain/schemas/digest.js";
import type { Task } from "../../domain/schemas/tasks.js";
import { ago, count, duration } from "./format.js";
import { goalLine, jobHeading } from "./jobs.js";
import { safeLine } from "./safe-text.js";

// Rows for each part, which with the headings make one screen.
const ROWS = { jobs: 5, needs: 6, done: 3, failed: 2, stuck: 2, channels: 4 };
const WIDTH = 100;

const ACTS: Record<Need["kind"], { label: string; command: (id: string) => string }> = {
  approval: { label: "Approval", command: (id) => `approve ${id}   or: deny ${id}` },
  question: { label: "Question", command: (id) => `reply ${id} --as-person "…"` },
  stop: { label: "Loop cap", command: (id) => (id ? `resume ${id}` : 'send CHANNEL --as-person "Carry on"') },
  task_failed: { label: "Failed task", command: (id) => `task reopen ${id} "…"   or: task cancel ${id}` },
  task_stranded: { label: "Blocked for good", command: (id) => `task show ${id}   or: task cancel ${id}` },
  notice: { label: "Notice", command: (id) => `ack ${id} --as-person` },
};

const WHY: Record<StuckTask["why"], string> = { dependency: "blocked", overdue: "overdue", unclaimed: "unclaimed" };

export function formatDigest(digest: MorningDigest, isWhole: boolean): string {
  const { needsYou, tasks, channels, refusals, redactions, tokensSpent, runs } = digest;
  const line = (text: string): string => {
    const characters = [...safeLine(text)];
    return isWhole || characters.length <= WIDTH ? characters.join("") : `${characters.slice(0, WIDTH - 1).join("")}…`;
  };
  const rows = <Item>(
    items: Item[],
    most: number,
    what: string,
    show: (item: Item) => string[],
    total = items.length,
  ): string[] => {
    const shown = isWhole ? items : items.slice(0, most);
    const rest = total > shown.length ? [`… and ${total - shown.length} more ${what}`] : [];
    return [...shown.flatMap(show), ...rest].map((text) => line(`  ${text}`));
  };
  const taskRow = (label: string, { id, title, reason }: Task): string[] => [
    `${label.padEnd(9)} ${id}  ${title}${reason ? `  (${reason})` : ""}`,
  ];
  // A need takes two lines, and a third for its reason.
  const reasons = needsYou.slice(0, ROWS.needs).filter(({ reason }) => reason).length;
  const counts = Object.entries(tasks.counts).flatMap(([state, number]) => (number > 0 ? `${number} ${state}` : []));

  const jobs = isWhole ? digest.jobs : digest.jobs.slice(0, ROWS.jobs);

  const body = [
    ...jobs.flatMap((job) => [
      // Whole, since the branch is there to be copied.
      `${jobHeading(job)}; ${describeSpending(job)}`,
      ...[goalLine(job), job.reason].flatMap((text) => (text ? line(`  ${text}`) : [])),
    ]),
    ...(jobs.length < digest.jobs.length ? [`… and ${digest.jobs.length - jobs.length} more jobs`] : []),
    ...(jobs.length > 0 ? [""] : []),
    needsYou.length > 0
      ? `Needs you: ${needsYou.length}${mayHaveMore(needsYou) ? " or more" : ""}`
      : "Nothing needs you.",
    ...rows(needsYou, ROWS.needs - Math.ceil(reasons / 2), "that need you", describeNeed),
    "",
    `Tasks: ${counts.join(", ") || "none"}`,
    ...rows(tasks.done, ROWS.done, "done", (task) => taskRow("done", task), tasks.counts.done),
    ...rows(tasks.failed, ROWS.failed, "failed", (task) => taskRow("failed", task), tasks.counts.failed),
    ...rows(tasks.stuck, ROWS.stuck, "stuck", (task) => taskRow(WHY[task.why], task)),
    ...(runs.runs > 0 ? [`${count(runs.runs, "run")}: ${describeSpending(runs)}`] : []),
    "",
    `In the last ${duration(Date.now() - Date.parse(digest.since))}: ${count(
      channels.reduce((sum, { messages }) => sum + messages, 0),
      "message",
    )}`,
    ...rows(channels, ROWS.channels, "channels", ({ name, messages, threads, writers }) => [
      `${channelLabel(name)}  ${count(messages, "message")} in ${count(threads, "thread")}, by ${writers.join(", ")}`,
    ]),
    line(`Refused: ${tallies(refusals)}. Redacted: ${tallies(redactions)}. Hosted agents' tokens: ${tokensSpent}.`),
  ];
  const isShortened = !isWhole && body.some((text) => text.includes("… and "));
  return [...body, ...(isShortened ? ["For more, add --all."] : [])].join("\n");
}

/** Someone's text comes last on its line, so that cutting it cuts nothing else and it cannot pass for a command. */
function describeNeed({ kind, id, channel, from, text, at, grant, unsent, reason }: Need): string[] {
  const { label, command } = ACTS[kind];
  const facts = [from, channel && channelLabel(channel), ago(at)].filter(Boolean).join(", ");
  const granting = grant ? `   grants ${count(grant.tasks, "task")} for ${grant.hours}h` : "";
  return [
    `${label} (${facts}): ${text}${unsent ? ` It tried to send: ${unsent}` : ""}`,
    ...(reason ? [`  ${reason}`] : []),
    `  constellation ${command(id)}${granting}`,
  ];
}

function tallies(items: Tally[]): string {
  return items.map(({ kind, count }) => `${count} ${kind}`).join(", ") || "nothing";
}
