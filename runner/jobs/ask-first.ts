import { type CommitFiles, type Concern, findConcerns } from "../../domain/ask-first/index.js";
import { LIMITS } from "../../domain/limits.js";
import type { Made } from "./draft.js";
import type { Site } from "./site.js";

/** Why a commit needs a person's approval. */
export async function concernsOf(site: Site, made: Made): Promise<Concern[]> {
  const { job, hooksPath } = site;
  const unreadable = made.files
    .filter(({ path, change }) => change !== "deleted" && path.includes("\ufffd"))
    .map(({ path }): Concern => ({ kind: "leak", path, reason: "cannot be scanned, since its name is not UTF-8" }));
  return [...unreadable, ...(await findConcerns(filesOf(site, made), { ...job, hooksPath }))];
}

export function filesOf({ objects }: Site, { commit, files }: Made): CommitFiles {
  return {
    paths: files.map(({ path }) => path),
    async read(side, path) {
      // Git would look for such a path from the current folder.
      if (/^\.\.?(?:\/|$)/.test(path)) return undefined;
      const found = await objects.read(`${commit}${side === "before" ? "^" : ""}:${path}`, LIMITS.bundleFileBytes + 1);
      return found?.type === "blob" ? found.content : undefined;
    },
  };
}
