import { askGit } from "../run.js";
import type { Scratch } from "../scratch.js";
import { type State, treeOf } from "./rebuild.js";
import { notApplied } from "./refusals.js";

const ELSEWHERE = "To take the work as it is and merge it yourself, apply it to a new branch.";
/** For a machine on which git has not been told who the user is. */
const NOBODY = ["-c", "user.name=Constellation", "-c", "user.email=constellation@localhost"];

/** Joins the sender's work with the receiver's commit `head`, as `git pull` would. What was uncommitted stays so. */
export async function mergeWork(scratch: Scratch, head: string, work: State, message: string): Promise<State> {
  const theirs = work.commit ?? head;
  const base = await scratch.mergeBase(head, theirs);
  if (base === head) return work;
  if (base === undefined)
    throw notApplied("conflict", `this branch and the sender's have no commit in common. ${ELSEWHERE}`);

  const identity = (await askGit(scratch.checkout, "var", "GIT_COMMITTER_IDENT")) ? [] : NOBODY;
  const commitOf = (tree: string, parents: string[], ...options: string[]): Promise<string> =>
    scratch.line([...identity, "commit-tree", ...options, tree, ...parents.flatMap((parent) => ["-p", parent])], {
      input: `${message}\n`,
    });
  const commitMerge = async (tree: string): Promise<string> => {
    // Unlike `git merge`, `commit-tree` does not read this setting.
    const signs = (await askGit(scratch.checkout, "config", "--type=bool", "commit.gpgSign")) === "true";
    if (!signs) return commitOf(tree, [head, theirs]);
    return commitOf(tree, [head, theirs], "--gpg-sign").catch((error: Error) => {
      const cause = `commit.gpgSign is on, but git cannot sign the merge. ${ELSEWHERE}`;
      throw notApplied("cannot_sign", cause, error.message.split("\n"));
    });
  };
  const commit = base === theirs ? head : await commitMerge(await mergeTrees(scratch, head, theirs));
  if (work.tree === (await treeOf(scratch, theirs))) return { commit, tree: await treeOf(scratch, commit) };
  return { commit, tree: await mergeTrees(scratch, commit, await commitOf(work.tree, [theirs])) };
}

async function mergeTrees(scratch: Scratch, ours: string, theirs: string): Promise<string> {
  // With no index, the bundle's .gitattributes cannot choose a merge program.
  const options = { mayEndWith: 1, env: { GIT_INDEX_FILE: `${scratch.index}-none` } };
  const output = await scratch
    .run(["merge-tree", "--write-tree", "--name-only", "-z", ours, theirs], options)
    .catch((error: Error) => {
      throw notApplied(
        "git_failed",
        `merging failed; it needs git 2.38 or later. ${ELSEWHERE}`,
        error.message.split("\n", 1),
      );
    });
  // A clean merge prints its tree alone.
  const [tree = "", ...rest] = output.toString().split("\0").slice(0, -1);
  if (rest.length === 0) return tree;

  const paths = rest.slice(0, rest.indexOf(""));
  const files = await scratch.read(paths.map((path) => `${tree}:${path}`));
  const places = paths.map((path, index) => {
    const line = files[index]?.toString().split("\n").indexOf(`<<<<<<< ${ours}`) ?? -1;
    return line < 0 ? path : `${path}:${line + 1}`;
  });
  throw notApplied("conflict", `the work conflicts with this branch. ${ELSEWHERE}`, places);
}
