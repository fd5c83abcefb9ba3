import { z } from "zod";
import type { Calls } from "../client/calls.js";
import { PROVENANCE } from "../domain/digest/messages.js";
import { describeTask } from "../domain/digest/tasks.js";
import { oneLine } from "../domain/digest/text.js";
import type { Task, TaskReceipt, TaskReport } from "../domain/schemas/tasks.js";
import { NOT_ENDED } from "../domain/tasks/states.js";
import { readThread } from "./read.js";
import { describeRemarks } from "./receipt.js";
import { readRunLogs } from "./runs.js";
import { type Context, invalid, tool } from "./tool.js";
import { Wait, waitFor } from "./waiting.js";

export const TASK_VERBS = [
  "add",
  "list",
  "show",
  "logs",
  "next",
  "claim",
  "renew",
  "release",
  "done",
  "fail",
  "reopen",
  "cancel",
] as const;

const LIST_ITEMS = 40;

const Verb = z.string().trim().toLowerCase().pipe(z.enum(TASK_VERBS));
const Words = z.array(z.string()).optional();

export const task = tool("task", {
  description: `do: ${TASK_VERBS.join(" ")}.`,
  input: {
    do: Verb,
    id: z.string().optional(),
    text: z.string().optional(),
    channel: z.string().optional(),
    to: z.string().optional(),
    after: Words,
    paths: Words,
    needs_approval: z.boolean().optional(),
    no_change: z.boolean().optional(),
    bundle: z.string().optional(),
    wait: Wait,
    cursor: z.string().trim().optional(),
  },
  faces: {
    local: {},
    remote: {},
    hosted: {
      description: `Tasks in this channel. do: ${TASK_VERBS.join(" ")}. Claim a task before you work on it, and end it with done or fail and its result as text. to, after (task ids), paths and needs_approval go with add.`,
      without: ["channel", "wait", "no_change"],
    },
  },
  async run(input, context) {
    const { calls } = context;
    const channel = context.face === "hosted" ? context.channel : input.channel;
    const given = { ...input, channel };
    const need = (field: "id" | "text" | "channel"): string => {
      const value = given[field];
      if (value === undefined) throw invalid(`${input.do} needs ${field}.`);
      return value;
    };
    const own = {
      claim: context.face === "local" && input.id ? context.project.claimFor(input.id, input.do) : undefined,
    };
    const report = (): TaskReport => ({ ...own, text: need("text"), bundleId: input.bundle });
    switch (input.do) {
      case "add": {
        const { to, after: dependsOn, paths, needs_approval: needsApproval } = input;
        return describeChange(
          await calls.createTask(need("channel"), {
            text: need("text"),
            assignee: to,
            dependsOn,
            paths,
            needsApproval,
          }),
        );
      }
      case "list":
        return list(calls, channel);
      case "show":
        return withThread(context, await calls.task(need("id")));
      case "logs":
        return readRunLogs(context, need("id"), input.cursor);
      case "next": {
        const sending = { idempotencyKey: crypto.randomUUID() };
        const free = await waitFor(
          input.wait ?? 0,
          async (wait) => (await calls.nextTask({ channel, wait }, sending)).task ?? undefined,
        );
        return free ? describeClaim(context, free) : "No task is free.";
      }
      case "claim":
        return describeClaim(context, await calls.claimTask(need("id")));
      case "renew":
        return stateOf(await calls.renewTask(need("id"), own));
      case "release":
        return stateOf(await calls.releaseTask(need("id"), own));
      case "done":
        return describeChange(await calls.finishTask(need("id"), { ...report(), noChange: input.no_change }));
      case "fail":
        return describeChange(await calls.failTask(need("id"), report()));
      case "reopen":
        return describeChange(await calls.reopenTask(need("id"), { text: need("text") }));
      case "cancel":
        return stateOf(await calls.cancelTask(need("id")));
    }
  },
});

async function list(calls: Calls, channel: string | undefined): Promise<string> {
  const { items, next } = await calls.tasks({ channel, state: NOT_ENDED.join(), limit: LIST_ITEMS });
  if (items.length === 0) return "No task is unfinished.";
  const lines = items.map((one) =>
    oneLine(`#${one.channel} ${describeTask(one)} > ${one.title.slice(0, 80).toWellFormed()}`),
  );
  return [PROVENANCE, ...lines, ...(next ? [`These are the oldest ${LIST_ITEMS} unfinished ones.`] : [])].join("\n");
}

async function describeClaim(context: Context, claimed: Task): Promise<string> {
  if (context.face === "local") context.project.noteClaim(claimed);
  return `${await withThread(context, claimed)}\nEnd it with done or fail and its result as text, or release it.`;
}

async function withThread(context: Context, shown: Task): Promise<string> {
  const { id, paths, dependsOn, state } = shown;
  return [
    stateOf(shown),
    ...(paths.length > 0 ? [`Paths > ${oneLine(paths.join(" "))}`] : []),
    ...(dependsOn.length > 0 && state !== "blocked"
      ? [`It builds on the results in threads ${dependsOn.join(" ")}.`]
      : []),
    (await readThread(context, id)).text,
  ].join("\n");
}

function stateOf(changed: Task): string {
  return oneLine(describeTask(changed));
}

function describeChange(receipt: TaskReceipt): string {
  return [stateOf(receipt.task), ...describeRemarks(receipt)].join("\n");
}
