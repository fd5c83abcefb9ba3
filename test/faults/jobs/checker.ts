import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { allPages, type ConstellationClient } from "../../../client/index.js";
import { git } from "../../support/git.js";
import { BRANCH } from "./machines.js";

/** Where an ended job can have left its mark. */
export interface Scene {
  person: ConstellationClient;
  jobId: string;
  tasks: number;
  remote: string;
  machines: { checkout: string; home: string; before: string }[];
  /** The folder of the traps, with the scripts and the check's notes. */
  traps: string;
}

const lines = (text: string) => text.split("\n").filter(Boolean);
const within = (folder: string) => (existsSync(folder) ? readdirSync(folder, { recursive: true }).map(String) : []);

/** All that is the person's in a checkout. */
export function describeCheckout(checkout: string): string {
  const files = [".git/index", ".git/config", ".git/HEAD", "mine", "notes"].map((name) =>
    readFileSync(join(checkout, name), "hex"),
  );
  const refs = lines(git(checkout, "for-each-ref")).filter(
    (ref) => !ref.endsWith(`/${BRANCH}`) && !ref.includes("refs/constellation/"),
  );
  return JSON.stringify([files, refs, readdirSync(checkout)]);
}

/** Judges by git, the disk and the API alone. */
export async function checkJob({ person, jobId, tasks, remote, machines, traps }: Scene) {
  const violations: { kind: string; what: string }[] = [];
  const report = (kind: string, found: unknown[]) =>
    violations.push(...found.map((what) => ({ kind, what: String(what) })));
  const job = await person.job(jobId);
  const records = await allPages((page) => person.tasks({ job: jobId, ...page }));

  const log = git(remote, "log", "--format=%x00%H %s", "--name-status", `${job.base}..${BRANCH}`).split("\0").slice(1);
  const commits = log.map((entry) => ({
    id: entry.split(" ")[0],
    title: lines(entry)[0].replace(/^\w+ /, ""),
    files: lines(entry),
  }));
  const files = lines(git(remote, "ls-tree", "-r", "--name-only", BRANCH));
  const titles = Array.from({ length: tasks }, (_, index) => `Task ${index + 1}`);
  for (const title of titles) {
    const own = commits.filter((commit) => commit.title === title);
    const [file, record] = [title.replace("Task ", "tasks/"), records.find((task) => task.title === title)];
    if (!own.some((commit) => commit.files.includes(`A\t${file}`)) || !files.includes(file)) report("lost", [title]);
    if (own.length > 1) report("doubled", [title]);
    if (record?.state !== "done" || !own.some(({ id }) => id === record.commit)) report("misreported", [title]);
  }
  report(
    "stray_commit",
    commits.map(({ title }) => title).filter((title) => !titles.includes(title)),
  );

  const passed = new Set(lines(readFileSync(join(traps, "passed"), "utf8")));
  for (const folder of [remote, ...machines.map(({ checkout }) => checkout)]) {
    // Every commit that the branch has pointed at, the newest first.
    const visited = lines(git(folder, "log", "--walk-reflogs", "--format=%H %T", BRANCH)).map((line) =>
      line.split(" "),
    );
    if (git(folder, "rev-parse", BRANCH) !== job.head) report("off_head", [folder]);
    for (const [index, [commit, tree]] of visited.entries()) {
      if (!passed.has(tree)) report("unchecked", [commit]);
      if (git(folder, "ls-tree", "--name-only", tree).includes("broken-")) report("red", [commit]);
      if (index > 0 && git(folder, "rev-list", "-1", commit, `^${visited[index - 1][0]}`)) report("forced", [commit]);
    }
    report("left_ref", lines(git(folder, "for-each-ref", "refs/constellation")));
  }

  for (const { checkout, home, before } of machines) {
    const inGit = within(join(checkout, ".git"));
    report(
      "left_worktree",
      inGit.filter((path) => /^(worktrees\/|constellation-)[^/]*$/.test(path)),
    );
    report(
      "left_lock",
      inGit.filter((path) => path.endsWith(".lock")),
    );
    report("left_folder", within(join(home, "jobs", jobId)).slice(0, 1));
    if (describeCheckout(checkout) !== before) report("checkout_changed", [checkout]);
  }
  const running = lines(execFileSync("ps", ["-A", "-ww", "-o", "args="], { encoding: "utf8" }));
  report(
    "left_process",
    running.filter((command) => command.includes(traps)),
  );
  const members = await allPages((page) => person.participants(page));
  report(
    "left_agent",
    members.filter(({ kind }) => kind === "agent").map(({ name }) => name),
  );
  return violations;
}
