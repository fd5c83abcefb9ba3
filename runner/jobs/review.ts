import { stripVTControlCharacters } from "node:util";
import { verdictIn } from "../../domain/jobs/verdicts.js";
import { readDiff } from "../../git/jobs/index.js";
import { resultText } from "../runs/perform.js";
import type { Claim, Ending } from "./claim.js";
import type { Draft } from "./draft.js";
import { reviewPrompt } from "./prompts.js";

const DIFF_BYTES = 256 * 1024;

/**
 * Gives nothing if the reviewer accepts the draft, which is in the worker's folder. The commit is made, so no edit of the
 * reviewer's can get into it.
 */
export async function review(claim: Claim, { commit, files, text }: Draft): Promise<Ending | undefined> {
  const { site, assignment } = claim;
  const diff = await readDiff(site.repository, commit, { maxBytes: DIFF_BYTES }).then(String, (error) => {
    if (!(error instanceof RangeError)) throw error;
    return undefined;
  });
  const change = { files: files.map(({ path }) => path), diff, result: text };
  const run = await claim.run("review", reviewPrompt(site.job, assignment, change));
  if (run.outcome !== "finished")
    return claim.endingOf({ ...run, reason: `The review gave no verdict. ${run.reason}` }, { toolAtFault: true });
  const verdict = verdictIn(stripVTControlCharacters(run.result));
  if (!verdict) return claim.trouble(`The reviewer's last line was neither ACCEPT nor REJECT.\n\n${run.tail}`.trim());
  return verdict === "accept" ? undefined : { outcome: "rejected", text: resultText(run) };
}
