import type { ConstellationClient } from "../../client/client.js";
import type { Job } from "../../domain/schemas/jobs.js";
import type { CommonOptions } from "../input/options.js";
import { adviseOnPage, type PagingOptions, readPages } from "../input/paging.js";
import { formatJobList, formatJobState } from "../output/jobs.js";
import { advise, note, printResult } from "../output/print.js";
import { safeLine } from "../output/safe-text.js";
import {
  bareName,
  decidingClient,
  overseeingClient,
  personClient,
  personsView,
  readingClient,
} from "../session/session.js";
import { type BoundOptions, boundsOf } from "./options.js";

export async function list(options: PagingOptions): Promise<void> {
  const client = await readingClient(personsView(options));
  const page = await readPages(options, (paging) => client.jobs(paging));
  await printResult(options, page, formatJobList(page.items));
  adviseOnPage(options, page, "jobs");
}

export async function show(id: string, options: CommonOptions): Promise<void> {
  const client = await readingClient(personsView(options));
  const job = await client.job(id);
  await printReport(client, job, options);
  if (job.traceUrl) advise(options, `Trace: ${job.traceUrl}`);
}

export async function pause(id: string, options: CommonOptions): Promise<void> {
  await printState(await (await overseeingClient(options)).pauseJob(id), options);
}

export async function resume(id: string, options: BoundOptions): Promise<void> {
  const client = await decidingClient(options, "Resuming a job");
  await printState(await client.resumeJob(id, boundsOf(options)), options);
}

export async function allow(id: string, name: string, options: CommonOptions): Promise<void> {
  const client = await decidingClient(options, "Allowing someone on a job");
  const job = await client.allowOnJob(id, { name: bareName(name) });
  const how = job.remote ? "in a clone" : "in this checkout, since the job has no --remote";
  const text = `${bareName(name)} may work on it, ${how}: constellation job work ${job.id} --tool NAME`;
  await printResult(options, job, safeLine(text));
}

export async function finish(id: string, options: CommonOptions): Promise<void> {
  const client = await personClient(options);
  const job = await client.finishJob(id);
  await tidyUp(client, job);
  await printReport(client, job, options);
}

export async function cancel(id: string, options: CommonOptions): Promise<void> {
  const client = await overseeingClient(options);
  const job = await client.cancelJob(id);
  await tidyUp(client, job);
  await printState(job, options);
}

/** With `--json` the job, and otherwise its report. */
export async function printReport(client: ConstellationClient, job: Job, options: CommonOptions): Promise<void> {
  await printResult(options, job, options.json ? "" : (await client.jobReport(job.id)).text.trimEnd());
}

async function printState(job: Job, options: CommonOptions): Promise<void> {
  await printResult(options, job, formatJobState(job));
}

/** The job has ended whether or not this works. */
async function tidyUp(client: ConstellationClient, job: Job): Promise<void> {
  const [{ jobContext }, { tidyAfterEnding }] = await Promise.all([
    import("./context.js"),
    import("../../runner/jobs/tidy.js"),
  ]);
  await tidyAfterEnding(jobContext(client, new AbortController().signal), job).catch((error: Error) =>
    note(safeLine(`The checkout was not tidied up. ${error.message}`)),
  );
}
