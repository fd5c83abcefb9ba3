import { type Commit, printCommitObject, withoutSignature } from "../../domain/patches/commit.js";
import { pathsOf, printPatch, toLines } from "../../domain/patches/parse.js";
import { restoreLines } from "../../domain/patches/restore.js";
import { checkBundlePaths } from "../../domain/paths.js";
import { type Change, type Scratch, shownPath } from "../scratch.js";
import type { Contents, Patch } from "./contents.js";
import { notApplied, refuseDenied } from "./refusals.js";

/** Where a checkout stands: its last commit, if it has one, and the tree of its files. */
export interface State {
  commit: string | undefined;
  tree: string;
}

/** Refuses unless the checkout has every commit that the work builds on. */
export async function requireBases(scratch: Scratch, { commits, head }: Contents): Promise<void> {
  const own = new Set(commits.map(({ commit }) => commit.id));
  const named = [...commits.flatMap(({ commit }) => commit.parents), ...(head ? [head] : [])];
  const bases = [...new Set(named)].filter((id) => !own.has(id));
  const found = await scratch.read(bases.map((id) => `${id}^{commit}`));
  const missing = bases.filter((_, index) => !found[index]);
  if (missing.length === 0) return;
  throw notApplied(
    "base_missing",
    `the work builds on commit ${missing.join(" and ")}, which this checkout lacks. ` +
      "Run git fetch, or ask the sender to share again with --base and a commit that you have.",
  );
}

/**
 * Makes the sender's commits and files again, and checks them against the sender's own ids. A commit that arrived
 * unchanged has the id that it had. `fallback` is where a patch starts if the bundle names no commit.
 */
export async function rebuild(
  scratch: Scratch,
  contents: Contents,
  fallback: string | undefined,
  isWhole: boolean,
): Promise<State> {
  const { commits, uncommitted, head } = contents;
  const hasMarkers = [...commits, uncommitted].some((patch) => patch?.lost.length);
  const rebuilt = new Map<string, string>();
  const local = (id: string): string => rebuilt.get(id) ?? id;
  for (const { commit, ...patch } of commits) {
    const parents = commit.parents.map(local);
    const tree = await applyPatch(scratch, await scratch.startOf(parents), patch, hasMarkers);
    if (isWhole && !hasMarkers && tree !== commit.tree) throw differs(patch, []);
    rebuilt.set(commit.id, await writeCommit(scratch, { ...commit, tree, parents }));
  }
  const commit = head === undefined ? fallback : local(head);
  const tree = await treeOf(scratch, commit);
  return { commit, tree: uncommitted ? await applyPatch(scratch, tree, uncommitted, hasMarkers) : tree };
}

export function treeOf(scratch: Scratch, commit: string | undefined): Promise<string> {
  return commit === undefined ? scratch.emptyTree() : scratch.line(["rev-parse", "--verify", `${commit}^{tree}`]);
}

async function applyPatch(scratch: Scratch, start: string, patch: Patch, hasMarkers: boolean): Promise<string> {
  const { sections, file } = patch;
  const edits = sections.filter(({ hunks }) => hunks.some(({ oldStart }) => oldStart > 0));
  const originals = await scratch.read(edits.map((section) => `${start}:${pathsOf(section)[0]}`));
  for (const [index, section] of edits.entries()) restoreLines(section, toLines(originals[index] ?? Buffer.alloc(0)));

  await scratch.run(["read-tree", start]);
  const input = printPatch(sections);
  if (input.length > 0) {
    await scratch
      .run(["-c", "apply.ignoreWhitespace=no", "apply", "--cached", "--whitespace=nowarn"], { input })
      .catch((error: Error) => {
        throw notApplied(
          "damaged",
          `${JSON.stringify(file)} does not fit the commit that it starts from.`,
          error.message.split("\n"),
        );
      });
  }
  const tree = await scratch.line(["write-tree"]);
  const changes = await scratch.changes(start, tree);
  // The patch was checked already, but what counts is how git read it.
  refuseDenied(changes.flatMap(({ path }) => checkBundlePaths([shownPath(path)])));
  if (!hasMarkers) requireSendersFiles(patch, changes);
  return tree;
}

function requireSendersFiles(patch: Patch, changes: Change[]): void {
  const ids = new Map(changes.map(({ path, after }) => [shownPath(path), after.id]));
  const wrong = patch.sections.flatMap((section) => {
    const expected = /^index \w+\.\.(?!0+\b)(\w+)/m.exec(section.header.join("\n"))?.[1];
    const path = pathsOf(section).at(-1) ?? "";
    return expected && ids.get(path)?.startsWith(expected) === false ? [path] : [];
  });
  if (wrong.length > 0) throw differs(patch, wrong);
}

function differs({ file }: Patch, paths: string[]): Error {
  return notApplied("damaged", `${JSON.stringify(file)} does not give the files that the sender has.`, paths);
}

async function writeCommit(scratch: Scratch, commit: Commit): Promise<string> {
  const write = (version: Commit): Promise<string> =>
    scratch.line(["hash-object", "-w", "-t", "commit", "--stdin"], {
      input: Buffer.from(printCommitObject(version), "latin1"),
    });
  const id = await write(commit);
  // A signature holds only for the very commit that was signed.
  return id === commit.id ? id : write(withoutSignature(commit));
}
