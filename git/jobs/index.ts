export {
  type BranchState,
  commitsBeyond,
  fetchHead,
  followBranch,
  followRemoteBranch,
  type JobBranch,
  madeByRuns,
} from "./branch.js";
export { type Candidate, candidateOf, mergeCommits, stackCommits } from "./candidates.js";
export { applyCommit, type ChangedFile, changedFiles, commitWork, filesWithMarkers, readDiff } from "./commits.js";
export {
  fetchCommits,
  keepCommit,
  keepUnlanded,
  lackingCommits,
  publishCommit,
  publishMissing,
  unlandedRef,
} from "./refs.js";
export { isGitFailure, openRepository, type Repository } from "./repository.js";
export { inspectStart, requireNewBranch } from "./start.js";
export { type Tidied, tidyRefs } from "./tidy.js";
export { copyInto, findCopies, listUntracked, removeUntracked, type SetupTraces, undoSetup } from "./untracked.js";
export { freshWorktree, removeWorktree, removeWorktrees, resetWorktree } from "./worktrees.js";
