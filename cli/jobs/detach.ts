import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Job } from "../../domain/schemas/jobs.js";
import { setting } from "../../home/folder.js";
import type { JobContext } from "../../runner/jobs/site.js";
import type { Program } from "../../runner/runs/program.js";
import { CliError } from "../failures/errors.js";
import { advise, printResult } from "../output/print.js";
import { safeLine } from "../output/safe-text.js";
import { chooseSignIn } from "../session/session.js";
import { startInBackground } from "./background.js";
import type { RunOptions } from "./options.js";

/** How a runner's log says that the server has taken its workers. */
export const WORKING = "Working with";
const POLL_MS = 50;

/** Starts `job work` in the background, and returns once it is at work. */
export async function detach(context: JobContext, job: Job, program: Program, options: RunOptions): Promise<void> {
  const { client, home, folder, signal } = context;
  const args = [
    ...["job", "work", job.id, `--workers=${options.workers}`],
    ...(options.lease ? [`--lease=${options.lease}`] : []),
    ...("exec" in program
      ? [`--exec=${program.exec}`]
      : [...program.tools.map((name) => `--tool=${name}`), "--", ...program.args]),
  ];
  const log = join(home, "jobs", `${job.id}.log`);
  // It has no terminal, so it is the person by their token.
  const token = setting("CONSTELLATION_TOKEN") ?? chooseSignIn(options).person.token;
  const env = { ...process.env, CONSTELLATION_HOME: home, CONSTELLATION_URL: client.url, CONSTELLATION_TOKEN: token };
  const runner = startInBackground(args, { folder, env, log });
  for (let hasEnded = false; !runner.output().includes(`\n${WORKING}`); hasEnded = runner.hasEnded()) {
    if (hasEnded) throw new CliError("failed", `The workers did not start.\n${runner.failure()}`);
    await sleep(POLL_MS, undefined, { signal });
  }
  await printResult(options, job, safeLine(`Job ${job.id} goes on in the background, as process ${runner.pid}.`));
  advise(options, `Its log is ${log}. To see how it stands: constellation job show ${job.id}`);
}
