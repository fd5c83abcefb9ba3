import { openPullRequest } from "../../runner/jobs/pull-request.js";
import { stopSignal } from "../exec/context.js";
import type { CommonOptions } from "../input/options.js";
import { printResult } from "../output/print.js";
import { safeLine } from "../output/safe-text.js";
import { decidingClient, requirePersonPresent } from "../session/session.js";
import { jobContext } from "./context.js";

export async function pullRequest(
  id: string,
  options: CommonOptions & { base?: string; remote?: string },
): Promise<void> {
  requirePersonPresent("Opening a pull request", "publishes the job's work");
  const client = await decidingClient(options, "Opening a pull request");
  const job = await client.job(id);
  const url = await openPullRequest(jobContext(client, stopSignal()), job, options);
  await printResult(options, { url, branch: job.branch, head: job.head }, safeLine(url));
}
