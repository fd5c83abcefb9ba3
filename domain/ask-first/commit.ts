/** A commit as the rules read it. Paths are from the top of the repository, with `/` between names. */
export interface CommitFiles {
  /** Every path that it adds, changes or deletes; a rename gives both. */
  paths: string[];
  /** Any file, changed or not, in the commit's parent or in the commit. Undefined if no file is there. */
  read(side: "before" | "after", path: string): Promise<Uint8Array | undefined>;
}

export async function readText(
  commit: CommitFiles,
  side: "before" | "after",
  path: string,
): Promise<string | undefined> {
  const bytes = await commit.read(side, path);
  return bytes && new TextDecoder().decode(bytes);
}
