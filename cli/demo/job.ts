import { setTimeout as delay } from "node:timers/promises";
import type { ConstellationClient } from "../../client/client.js";
import type { Job } from "../../domain/schemas/jobs.js";
import type { Task } from "../../domain/schemas/tasks.js";
import { shellWord } from "../../domain/wording.js";
import { CliError } from "../failures/errors.js";
import { type Sandbox, withSandbox } from "./sandbox.js";
import { GOAL, PROJECT } from "./shop.js";
import type { Tell } from "./stage.js";

const POLL_MS = 100;
const START = [
  ...["constellation", "job", "start", GOAL, "--plan", "plan.md"],
  ...["--exec", "node agent.cjs", "--check", "node test.cjs"],
];

/** A job from its one command to its branch, by the very commands that are shown. */
export function playJob(owner: ConstellationClient, tell: Tell, signal: AbortSignal): Promise<void> {
  return withSandbox(owner, signal, async (sandbox) => {
    const type = async (...words: string[]): Promise<void> => {
      await tell({ kind: "command", text: words.map(shellWord).join(" ") });
      await tell({ kind: "output", text: await sandbox.run(words) });
    };
    await makeProject(sandbox);

    await tell({ kind: "scene", text: "In the evening: a job, on a small repository made for it" });
    await type("cat", "plan.md");
    await tell({ kind: "command", text: START.map(shellWord).join(" ") });
    const report = sandbox.run(START);
    const waiting = untilWaiting(owner, report);
    // It may fail while a beat is being read.
    waiting.catch(() => undefined);
    await tell({ kind: "remark", text: "Three workers start, each in a git worktree of its own." });
    await tell({ kind: "remark", text: 'A task is done when it "lands": the check passes, and it joins the branch.' });
    const job = await waiting;

    const { items: tasks } = await owner.tasks({ job: job.id });
    const [books, maps, postage, ci] = tasks as [Task, Task, Task, Task];
    await tell({ kind: "scene", text: "A conflict: two tasks wrote the same line, so the later one goes back" });
    await showThread(owner, books.claim > maps.claim ? books : maps, tell);
    await tell({ kind: "scene", text: "A failed check: the agent says done, and the branch stays as it was" });
    await showThread(owner, postage, tell);
    await tell({ kind: "scene", text: "An approval: CI's files are protected, so this change waits for you" });
    await showThread(owner, ci, tell);

    await tell({ kind: "scene", text: "In the morning: one decision, and one tested branch" });
    await type("constellation", "digest");
    await type("constellation", "approve", ci.questionId ?? ci.id);
    await tell({ kind: "remark", text: 'The change is checked and lands, and "job start" ends with its report.' });
    await tell({ kind: "output", text: await report });
    await type("git", "log", "--oneline", job.branch);
  });
}

async function makeProject({ write, run }: Sandbox): Promise<void> {
  for (const [path, text] of Object.entries(PROJECT)) await write(path, text);
  await run(["git", "init", "--initial-branch=main", "--template="]);
  await run(["git", "add", "--all"]);
  await run(["git", "commit", "--message=Open the shop"]);
}

/** The workspace's one job, once all that is left of it waits on a person. */
async function untilWaiting(owner: ConstellationClient, runner: Promise<unknown>): Promise<Job> {
  const ended = runner.then(() => Promise.reject(new CliError("internal", "The demo's job ended without asking.")));
  for (;;) {
    await Promise.race([ended, delay(POLL_MS)]);
    const [job] = (await owner.jobs()).items;
    if (job?.state === "waiting") return job;
    if (job?.state === "paused") throw new CliError("failed", `The demo's job is paused. ${job.reason}`);
  }
}

/** Without the bundles, which are the diffs for the web page. */
async function showThread(owner: ConstellationClient, { id }: Task, tell: Tell): Promise<void> {
  for (const message of (await owner.thread(id)).items) {
    const worker = /^job-\w+-(\d+)$/.exec(message.author.name)?.[1];
    const speaker = message.id === id ? "The task" : worker ? `Worker ${worker}` : "The server";
    if (!message.bundleId) await tell({ kind: "message", message, speaker });
  }
}
