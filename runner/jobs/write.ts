import { describeConcern } from "../../domain/ask-first/index.js";
import { changedFiles, filesWithMarkers, keepUnlanded } from "../../git/jobs/index.js";
import { type RunResult, resultText } from "../runs/perform.js";
import { concernsOf } from "./ask-first.js";
import type { Claim, Ending } from "./claim.js";
import { requireRoom } from "./disk.js";
import type { Draft, Made } from "./draft.js";
import { listOf, type Start, workPrompt } from "./prompts.js";
import { UncommittableWork, Worktree } from "./worktree.js";

/** Has the tool do the task, on `earlier` if there is such work. Gives a commit, or else how the claim ends. */
export async function writeDraft(claim: Claim, earlier: string | null): Promise<Draft | Ending> {
  const { site, assignment } = claim;
  const worktree = await Worktree.open(claim);
  const start = await worktree.begin(earlier);
  const conflicts = "conflicts" in start ? start.conflicts : [];
  const before = "conflicts" in start ? await worktree.commit() : undefined;
  if (before && start.holds === "revert" && conflicts.length === 0) {
    const text = `Reverted ${assignment.task.reverts}.`;
    return { ...before, text, concerns: await concernsOf(site, before), needsReview: false };
  }

  const run = await claim.run("work", workPrompt(site, assignment, start));
  try {
    const made = await worktree.commit();
    if (run.outcome !== "finished") return await endUnfinished(claim, run, before, made);
    if (!made) return { outcome: "finished", text: [resultOf(run), ...run.refused].join("\n\n") };
    const draft = {
      ...made,
      text: resultOf(run),
      concerns: await concernsOf(site, made),
      needsReview: site.job.review,
    };
    const cleaned = await withoutLeaks(claim, worktree, draft);
    return "files" in cleaned ? ((await refuseMarkers(claim, start, cleaned)) ?? cleaned) : cleaned;
  } catch (error) {
    if (!(error instanceof UncommittableWork)) throw error;
    return { outcome: "failed", text: error.message };
  }
}

const resultOf = (run: RunResult): string => resultText(run) || "The run printed nothing.";

async function endUnfinished(claim: Claim, run: RunResult, before?: Made, made?: Made): Promise<Ending> {
  const { site, assignment } = claim;
  const { repository, job } = site;
  await requireRoom(site.folder, repository.common);
  const changed =
    before && made ? (await changedFiles(repository, before.commit, made.commit)).length > 0 : before !== made;
  if (made && changed) await keepUnlanded(repository, job.id, assignment.task.id, made.commit);
  const ending = claim.endingOf(run, { changed });
  // A tool that was refused a permission or met a limit stopped in good order, and its edits are paid for.
  if (ending.outcome === "failed" && run.outcome === "permission_refused" && made)
    return { ...ending, outcome: "rejected", commit: made.commit };
  // The server keeps those of a failed run only if it asked a question.
  const isOffered = ending.outcome === "failed" || run.outcome === "usage_limit" || run.outcome === "over_budget";
  return isOffered ? { ...ending, commit: made?.commit } : ending;
}

/** The tool gets one try to take out a denied path or a credential. If that run fails, a person decides on the draft. */
async function withoutLeaks(claim: Claim, worktree: Worktree, draft: Draft): Promise<Draft | Ending> {
  const { site, assignment } = claim;
  const leaks = draft.concerns.filter(({ kind }) => kind === "leak").map(describeConcern);
  if (leaks.length === 0) return draft;
  claim.say("holds what must not be committed, and gets one run to take it out", listOf(leaks));
  await worktree.unstage();
  const run = await claim.run("work", workPrompt(site, assignment, { holds: "leaks", leaks }));
  if (run.outcome !== "finished") return draft;
  const made = await worktree.commit();
  if (!made) return { outcome: "finished", text: resultOf(run) };
  return { ...draft, ...made, concerns: await concernsOf(site, made) };
}

/** Markers that a run leaves are pointed out to the next. If that leaves them too, the one after it starts clean. */
async function refuseMarkers(claim: Claim, start: Start, { commit, files }: Made): Promise<Ending | undefined> {
  if (!("conflicts" in start)) return undefined;
  const paths = files.map(({ path }) => path);
  const marked = await filesWithMarkers(claim.site.repository, commit, paths);
  if (marked.length === 0) return undefined;
  const text = `The change cannot land, since it leaves conflict markers in:\n${listOf(marked)}`;
  const areNew = marked.every((path) => start.conflicts.includes(path));
  return { outcome: areNew ? "rejected" : "failed", text, commit };
}
