import { ConstellationError } from "../../domain/errors.js";
import { parsePlan } from "../../domain/plans/index.js";
import type { Claim, Ending } from "./claim.js";
import { planPrompt } from "./prompts.js";
import { Worktree } from "./worktree.js";

/** Has the tool write the job's plan. Its edits are dropped. */
export async function writePlan(claim: Claim): Promise<Ending> {
  const { site, assignment } = claim;
  await Worktree.open(claim);
  const run = await claim.run("plan", planPrompt(site.job, assignment));
  if (run.outcome !== "finished") return claim.endingOf(run);
  if (run.isCut)
    return { outcome: "failed", text: "The plan is too long to be read. Print the plan and nothing else." };
  try {
    return { outcome: "finished", plan: parsePlan(run.result) };
  } catch (error) {
    if (!(error instanceof ConstellationError)) throw error;
    const printed = run.tail ? `The run ended with:\n\n${run.tail}` : "The run printed nothing.";
    return { outcome: "failed", text: `${error.message}\n\n${printed}` };
  }
}
