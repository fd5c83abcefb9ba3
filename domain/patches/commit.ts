// A commit as a file of a bundle, laid out as `git log --format=raw --patch` prints it. Like all lines of a patch, its
// text is Latin-1. The message is indented, so that nothing in it can pass for a change.

export interface Commit {
  id: string;
  tree: string;
  parents: string[];
  /** The author, the committer and whatever follows them, such as a signature. */
  headers: string;
  message: string;
}

const ID = "[0-9a-f]{40}(?:[0-9a-f]{24})?";
const OBJECT_ID = new RegExp(`^${ID}$`);
const HEAD = new RegExp(`^tree (${ID})\\n((?:parent ${ID}\\n){0,64})(author [^\\n]*\\ncommitter [^\\0]*)$`);
const FIRST_LINE = new RegExp(`^commit (${ID})\\n`);
const INDENT = "    ";
const SIGNATURE = /\n(?:gpgsig|gpgsig-sha256|mergetag) [^\n]*(?:\n [^\n]*)*/g;

export function isObjectId(text: string): boolean {
  return OBJECT_ID.test(text);
}

/** Reads a commit as git stores it. */
export function parseCommitObject(id: string, object: string): Commit | undefined {
  const gap = object.indexOf("\n\n");
  const [, tree, parents = "", headers = ""] = HEAD.exec(gap < 0 ? object.trimEnd() : object.slice(0, gap)) ?? [];
  if (tree === undefined) return undefined;
  const message = gap < 0 ? "" : object.slice(gap + 2);
  return { id, tree, parents: parents.match(new RegExp(ID, "g")) ?? [], headers, message };
}

export function printCommitObject({ tree, parents, headers, message }: Commit): string {
  return `tree ${tree}\n${parents.map((parent) => `parent ${parent}\n`).join("")}${headers}\n\n${message}`;
}

export function withoutSignature(commit: Commit): Commit {
  return { ...commit, headers: commit.headers.replace(SIGNATURE, "") };
}

export function printCommitFile(commit: Commit, patch: Uint8Array): Buffer {
  const message = commit.message.replace(/(?<=^|\n)(?=[^\n])/g, INDENT);
  return Buffer.concat([
    Buffer.from(`commit ${commit.id}\n${printCommitObject({ ...commit, message })}\n`, "latin1"),
    patch,
  ]);
}

export function parseCommitFile(file: Uint8Array): { commit: Commit; patch: Buffer } | undefined {
  const bytes = Buffer.from(file);
  const changes = bytes.indexOf("\ndiff --git ");
  const end = changes < 0 ? bytes.length - 1 : changes;
  const text = bytes.toString("latin1", 0, end);
  const [firstLine = "", id] = FIRST_LINE.exec(text) ?? [];
  const commit = id === undefined ? undefined : parseCommitObject(id, text.slice(firstLine.length));
  if (!commit) return undefined;
  return {
    commit: { ...commit, message: commit.message.replace(/(?<=^|\n) {4}/g, "") },
    patch: bytes.subarray(end + 1),
  };
}
