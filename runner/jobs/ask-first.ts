import { type Concern, findConcerns } from "../../domain/ask-first/index.js";
import { LIMITS } from "../../domain/limits.js";
import type { Made } from "./draft.js";
import type { Site } from "./site.js";

/** Why a commit needs a person's approval. */
export async function concernsOf({ job, objects, hooksPath }: Site, { commit, files }: Made): Promise<Concern[]> {
  const paths = files.map(({ path }) => path);
  const read = async (side: "before" | "after", path: string): Promise<Buffer | undefined> => {
    // Git would look for such a path from the current folder.
    if (/^\.\.?(?:\/|$)/.test(path)) return undefined;
    const found = await objects.read(`${commit}${side === "before" ? "^" : ""}:${path}`, LIMITS.bundleFileBytes + 1);
    return found?.type === "blob" ? found.content : undefined;
  };
  const unreadable = files
    .filter(({ path, change }) => change !== "deleted" && path.includes("\ufffd"))
    .map(({ path }): Concern => ({ kind: "leak", path, reason: "cannot be scanned, since its name is not UTF-8" }));
  return [...unreadable, ...(await findConcerns({ paths, read }, { ...job, hooksPath }))];
}
