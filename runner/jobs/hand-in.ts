import { randomUUID } from "node:crypto";
import { describeConcern } from "../../domain/ask-first/index.js";
import { hidesLeaks } from "../../domain/ask-first/scan.js";
import { ConstellationError } from "../../domain/errors.js";
import { LIMITS } from "../../domain/limits.js";
import { parseCommitObject } from "../../domain/patches/commit.js";
import { count } from "../../domain/wording.js";
import { runGit } from "../../git/jobs/repository.js";
import { bundleOfCommit } from "../../git/share/commit.js";
import { persist } from "../runner.js";
import { filesOf } from "./ask-first.js";
import type { Claim, Ending } from "./claim.js";
import type { Draft } from "./draft.js";
import { listOf } from "./prompts.js";

const CONCERNS_NAMED = 50;
const CONCERN_LENGTH = 1000;

/** Gets a draft ready for the landing queue, or for a person's approval. */
export async function handIn(claim: Claim, draft: Draft): Promise<Ending> {
  const { commit, files, concerns, text } = draft;
  claim.activity = "handing in";
  if (concerns.length === 0) await claim.site.publish(commit);
  const isShared = await share(claim, draft);
  const listed = listOf(files.map(({ path, change }) => `${change} ${path}`));
  const askFirst = concerns
    .slice(0, CONCERNS_NAMED)
    .map((concern) => describeConcern(concern).slice(0, CONCERN_LENGTH));
  if (concerns.length > CONCERNS_NAMED) askFirst.push(`and ${count(concerns.length - CONCERNS_NAMED, "more path")}`);
  return {
    outcome: "finished",
    commit,
    askFirst,
    text: isShared ? text : `${text}\n\nThe diff of commit ${commit} cannot be shown here. Its files:\n${listed}`,
  };
}

/** Posts the commit as a bundle, to be read on the page. False if it is refused, or would give a credential away. */
async function share({ site, assignment }: Claim, draft: Draft): Promise<boolean> {
  const id = draft.commit;
  const leaks = draft.concerns.some(({ kind }) => kind === "leak");
  const { client, objects, repository } = site;
  const { task } = assignment;
  const commit = parseCommitObject(id, (await objects.read(id, LIMITS.textBytes))?.content.toString("latin1") ?? "");
  if (!commit) return false;
  try {
    const bundle = await bundleOfCommit({ run: (args, options) => runGit(repository, args, options) }, commit, leaks);
    const patch = (): string => Buffer.from(bundle.files[0]?.content ?? "", "base64").toString();
    if (leaks && !(await hidesLeaks(filesOf(site, draft), patch()))) return false;
    const sending = { idempotencyKey: randomUUID() };
    await persist(() => client.shareChanges(task.id, bundle, { claim: task.claim }, sending), repository.signal);
    return true;
  } catch (error) {
    if (error instanceof ConstellationError) return false;
    throw error;
  }
}
