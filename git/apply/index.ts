import type { ConstellationClient } from "../../client/client.js";
import { describeGaps, describeLine } from "../../domain/bundle-notes.js";
import { LocalError } from "../../domain/local-error.js";
import type { Manifest } from "../../domain/schemas/bundles.js";
import { count } from "../../domain/wording.js";
import { askGit, findCheckout } from "../run.js";
import { Scratch } from "../scratch.js";
import { EXCLUDED } from "../share/omissions.js";
import { type Move, moveCheckout } from "./checkout.js";
import { readContents } from "./contents.js";
import type { DownloadOptions } from "./download.js";
import { mergeWork } from "./merge.js";
import { requireIdle } from "./obstacles.js";
import { rebuild, requireBases } from "./rebuild.js";
import { notApplied } from "./refusals.js";

export interface ApplyRequest extends Pick<Move, "guard">, Pick<DownloadOptions, "onProgress"> {
  /** A new branch for the work just as the sender has it. Otherwise it is merged into the current one. */
  branch?: string;
  /** Accepts `[redacted:KIND]` on the lines that the work adds. */
  withMarkers?: boolean;
  cwd: string;
  /** Ends it, unless the checkout is already being changed. */
  signal?: AbortSignal;
}

export interface Applied {
  id: string;
  /** Null on a detached HEAD. */
  branch: string | null;
  commit: string | null;
  commits: number;
  uncommitted: boolean;
  /** The receiver had moved on, so the result holds the changes of both. */
  merged: boolean;
  /** What was left out or redacted, and what else the receiver should know. */
  warnings: string[];
}

/**
 * Brings a bundle's commits and uncommitted changes into the checkout at `cwd`. The result is the sender's work, or a
 * refusal that leaves the checkout as it was. No hook, filter or other program of the bundle's choosing is run.
 */
export async function applyBundle(
  client: ConstellationClient,
  manifest: Manifest,
  request: ApplyRequest,
): Promise<Applied> {
  const { branch, withMarkers, guard, onProgress, cwd, signal } = request;
  const checkout = await findCheckout(cwd);
  if (checkout === undefined)
    throw new LocalError("invalid_request", "Applying needs a git checkout, and git finds none here.");
  if (branch !== undefined) await requireNewBranch(checkout, branch);
  const contents = await readContents(signal ? client.with({ signal }) : client, manifest, onProgress);
  const patches = [...contents.commits, ...(contents.uncommitted ? [contents.uncommitted] : [])];
  const lost = patches.flatMap(({ file, lost }) => lost.map((line) => describeLine(file, line)));

  return Scratch.use({ checkout, signal }, async (scratch) => {
    await requireIdle(checkout);
    await requireBases(scratch, contents);
    if (lost.length > 0 && !withMarkers) {
      const cause =
        "these lines held a credential, which did not travel. To take them with [redacted:…] in its place, add --with-markers.";
      throw notApplied("redacted_lines", cause, lost, true);
    }
    const head = await askGit(checkout, "rev-parse", "--verify", "--quiet", "HEAD");
    const isWhole = !manifest.leftOut.some(({ reason }) => reason === EXCLUDED);
    const work = await rebuild(scratch, contents, head, isWhole);
    const message = `Merge bundle ${manifest.id}: ${manifest.title}`;
    const to = branch === undefined && head !== undefined ? await mergeWork(scratch, head, work, message) : work;
    const remarks = await moveCheckout(scratch, {
      from: head,
      to,
      branch,
      reason: `bundle apply ${manifest.id}`,
      guard,
    });

    const others = manifest.files.length - patches.length;
    const warnings = [
      ...(contents.commits.length > 0 && branch === undefined && to.commit === head
        ? ["This branch had the commits already."]
        : []),
      ...describeGaps(manifest),
      ...lost.map((line) => `Fill in the credential: ${line}`),
      ...remarks,
      ...(others > 0 ? [`Not applied: ${count(others, "other file")} of the bundle.`] : []),
    ];
    return {
      id: manifest.id,
      branch: (await askGit(checkout, "branch", "--show-current")) ?? null,
      commit: to.commit ?? null,
      commits: contents.commits.length,
      uncommitted: contents.uncommitted !== undefined,
      merged: to !== work,
      warnings,
    };
  });
}

export function describeApplied({ branch, commit, commits, uncommitted, merged }: Applied): string {
  const parts = [commits > 0 && count(commits, "commit"), uncommitted && "the uncommitted changes"].filter(Boolean);
  const place = `${branch ?? "the detached HEAD"}${commit ? `, now at ${commit.slice(0, 7)}` : ""}`;
  return merged ? `Merged ${parts.join(" and ")} into ${place}.` : `Applied ${parts.join(" and ")} to ${place}.`;
}

async function requireNewBranch(checkout: string, branch: string): Promise<void> {
  if ((await askGit(checkout, "check-ref-format", "--branch", branch)) !== branch) {
    throw notApplied("invalid_request", `git allows no branch to be named ${JSON.stringify(branch)}.`);
  }
  if (await askGit(checkout, "for-each-ref", "--count=1", `refs/heads/${branch}`)) {
    throw notApplied(
      "name_taken",
      `the branch name ${JSON.stringify(branch)} is taken. Choose another, or switch to it and name none.`,
    );
  }
}
