import { startThatFits } from "../../domain/digest/text.js";
import { LocalError } from "../../domain/local-error.js";
import type { Job } from "../../domain/schemas/jobs.js";
import { fetchHead, followRemoteBranch, openRepository } from "../../git/jobs/index.js";
import { pushLargeFiles } from "../../git/jobs/remote.js";
import { askGit } from "../../git/run.js";
import { describeEnd, runProcess, succeeded } from "../processes/run.js";
import type { JobContext } from "./site.js";
import { findRepository } from "./tidy.js";

// GitHub's limits.
const TITLE_LENGTH = 256;
const BODY_LENGTH = 65_536;
const CUT = "\n\nThe report is cut short here.";
const GH_LIMIT_MS = 120_000;

/** Pushes the job's head as its branch, and opens a pull request with its report or updates the open one. Gives its address. */
export async function openPullRequest(
  context: JobContext,
  job: Job,
  to: { base?: string; remote?: string },
): Promise<string> {
  const { client, env, signal } = context;
  if (job.head === job.base)
    throw new LocalError("nothing_landed", "Nothing has landed, so there is nothing to merge.");
  const own = await findRepository(context, job);
  await fetchHead(own, job);
  const remote = to.remote ?? job.remote ?? (await usualRemote(own.checkout));
  const repository = await openRepository(own.checkout, { remote, signal });
  const gh = async (args: string[], input = ""): Promise<{ fault?: string; stdout: string; stderr: string }> => {
    const chunks = { stdout: [] as Buffer[], stderr: [] as Buffer[] };
    const end = await runProcess({
      command: ["gh", ...args],
      folder: repository.checkout,
      env: { ...env, GH_PROMPT_DISABLED: "1" },
      input,
      timeoutMs: GH_LIMIT_MS,
      signal,
      onOutput: (stream, chunk) => void chunks[stream].push(chunk),
    }).catch(() => {
      throw new LocalError("no_gh", "This needs GitHub's `gh` on the PATH. Install it, and run `gh auth login`.");
    });
    const [stdout = "", stderr = ""] = [chunks.stdout, chunks.stderr].map((all) =>
      Buffer.concat(all).toString().trim(),
    );
    return { fault: succeeded(end) ? undefined : `${describeEnd(end, "gh")} ${stderr}`, stdout, stderr };
  };

  await gh(["--version"]);
  await pushLargeFiles(repository, remote, [job.head]);
  if ((await followRemoteBranch(repository, job)).state === "diverged") {
    throw new LocalError(
      "diverged",
      `${job.branch} on ${remote} has commits that the job did not check, so it was not pushed.`,
    );
  }
  const body = bodyOf((await client.jobReport(job.id)).text);
  const title = startThatFits(job.goal.trim().split("\n", 1)[0] ?? "", TITLE_LENGTH, String);
  const base = to.base === undefined ? [] : ["--base", to.base];
  const created = await gh(["pr", "create", "--head", job.branch, ...base, "--title", title, "--body-file", "-"], body);
  const open = /already exists:\s+(https?:\S+)/.exec(created.stderr)?.[1];
  const { fault, stdout } = open ? await gh(["pr", "edit", open, "--body-file", "-"], body) : created;
  if (fault) throw new LocalError("gh_failed", `${job.branch} is pushed to ${remote}. ${fault}`);
  return open ?? stdout.split("\n").at(-1) ?? "";
}

/** The only one, or else `origin`. */
async function usualRemote(checkout: string): Promise<string> {
  const names = await askGit(checkout, "remote");
  return names && !names.includes("\n") ? names : "origin";
}

function bodyOf(report: string): string {
  return report.length > BODY_LENGTH ? startThatFits(report, BODY_LENGTH - CUT.length, String) + CUT : report;
}
