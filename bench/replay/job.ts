import { rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { allPages, type ConstellationClient } from "../../client/index.js";
import { LIMITS } from "../../domain/limits.js";
import type { Job } from "../../domain/schemas/jobs.js";
import { git } from "../../git/run.js";
import { gitAt, type JobSite, newSite, setIdentity, startRunner } from "../jobs.js";

export interface ReplayedJob {
  /** The commits that became tasks, and those of them that change a file. */
  tasks: number;
  changes: number;
  /** The commits that the job's branch gained. */
  landed: number;
  approvals: number;
  tree: string;
  wantedTree: string;
  /** The job's report, if it could not finish. */
  unfinished?: string;
}

interface Change {
  commit: string;
  paths: string[];
}

/** It applies its commit's diff and no more, so the tree comes out right only if every task lands, and once. */
const STAND_IN = `commit=\${CONSTELLATION_TASK_TITLE#Apply }
if git diff-tree --quiet $commit^ $commit
then constellation task done $CONSTELLATION_TASK --no-change "The commit is empty"
else git reset --quiet --hard && git clean -fdq &&
  git diff-tree --binary $commit^ $commit | git apply --index --whitespace=nowarn
fi`;
/** These decide how git reads other files. */
const RULES = /(?:^|\/)\.git(?:attributes|ignore|modules)$/;

/** Runs the first-parent history of `repository` as a job on a clone, with a task for each commit after the first. */
export async function replayAsJob(
  owner: ConstellationClient,
  repository: string,
  { last }: { last?: number } = {},
): Promise<ReplayedJob> {
  const site = await newSite(owner, tmpdir());
  try {
    await git(site.folder, ["clone", "--shared", "--no-checkout", repository, "checkout"]);
    await setIdentity(site);
    const wantedTree = await gitAt(site, "rev-parse", "HEAD^{tree}");
    const listed = await gitAt(site, "rev-list", "--first-parent", `--max-count=${last ? last + 1 : -1}`, "HEAD");
    const [base = "", ...commits] = listed.split("\n").reverse();
    const changes: Change[] = [];
    for (const commit of commits) {
      const paths = await gitAt(site, "diff-tree", "-r", "-z", "--name-only", `${commit}^`, commit);
      changes.push({ commit, paths: paths.split("\0").filter(Boolean) });
    }

    const result = { head: base, approvals: 0, unfinished: undefined as string | undefined };
    // A history that is too long for one plan is several jobs, each on the last one's branch.
    for (let start = 0; start < changes.length && !result.unfinished; start += LIMITS.planTasks) {
      await gitAt(site, "checkout", "--force", "--detach", result.head);
      const { job, approvals } = await runApproving(site, planOf(changes.slice(start, start + LIMITS.planTasks)));
      result.head = job.branch;
      result.approvals += approvals;
      if (job.state !== "done") result.unfinished = (await owner.jobReport(job.id)).text;
    }
    const { head, ...rest } = result;
    return {
      ...rest,
      tasks: changes.length,
      changes: changes.filter(({ paths }) => paths.length > 0).length,
      landed: Number(await gitAt(site, "rev-list", "--count", `${base}..${head}`)),
      tree: await gitAt(site, "rev-parse", `${head}^{tree}`),
      wantedTree,
    };
  } finally {
    await rm(site.folder, { recursive: true, force: true });
  }
}

/** A task comes after those that last touched its paths. The others run side by side, and land in any order. */
function planOf(changes: Change[]): string {
  const lastToTouch = new Map<string, number>();
  let barrier: number | undefined;
  const items = changes.map(({ commit, paths }, index) => {
    const earlier = new Set(barrier === undefined ? [] : [barrier]);
    for (const [touched, position] of lastToTouch)
      if (paths.some((path) => overlap(path, touched))) earlier.add(position);
    for (const path of paths) lastToTouch.set(path, index + 1);
    const isBarrier = earlier.size > LIMITS.taskDependencies || paths.some((path) => RULES.test(path));
    if (isBarrier) barrier = index + 1;
    const after = isBarrier ? "all" : [...earlier].join(", ");
    return `- Apply ${commit}\n${after && `  - after: ${after}\n`}`;
  });
  return items.join("");
}

/** A file may take the place of a folder. */
const overlap = (a: string, b: string): boolean => a === b || a.startsWith(`${b}/`) || b.startsWith(`${a}/`);

/** Plays the person too, who approves each change to a protected path. */
async function runApproving(site: JobSite, plan: string): Promise<{ job: Job; approvals: number }> {
  const { owner } = site;
  const run = ["--exec", STAND_IN, "--workers", "4"];
  const start = ["start", "Replay", "--plan", "-", "--check", "true", "--max-tasks", String(LIMITS.planTasks)];
  let job = await startRunner(site, [...start, ...run], plan).ended;
  let approvals = 0;
  while (job.state === "waiting") {
    const waiting = await allPages((page) => owner.tasks({ ...page, job: job.id, state: "waiting" }));
    const asked = waiting.flatMap(({ pendingCommit, questionId }) => (pendingCommit && questionId) || []);
    if (asked.length === 0) break;
    for (const id of asked) await owner.reply(id, { verdict: "approved", text: "It is in the history." });
    approvals += asked.length;
    job = await startRunner(site, ["work", job.id, ...run]).ended;
  }
  return { job, approvals };
}
