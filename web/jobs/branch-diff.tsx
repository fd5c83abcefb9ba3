import { Group } from "@mantine/core";
import type { ReactNode } from "react";
import { Link } from "wouter";
import type { Job } from "../../domain/schemas/jobs.js";
import type { Task } from "../../domain/schemas/tasks.js";
import type { Timeline } from "../../domain/schemas/timeline.js";
import { jobPath } from "../shell/paths.js";
import { Command } from "../ui/command.js";
import { useFirstFew } from "../ui/first-few.js";
import { counted } from "../ui/format.js";
import { Change } from "./change.js";
import { short, taskTitle } from "./words.js";

interface BranchDiffProps {
  job: Job;
  known: ReadonlyMap<string, Task>;
  timeline: Timeline;
  switcher: ReactNode;
}

/** Each task's commit on the branch, oldest first. A task that was sent back after landing has several. */
export function BranchDiff({ job, known, timeline, switcher }: BranchDiffProps): ReactNode {
  const landed = timeline.waits.flatMap(({ taskId, commit, bundleId }) => (commit ? { taskId, commit, bundleId } : []));
  const listed = new Set(landed.map(({ commit }) => commit));
  // A long timeline lacks its start.
  const earlier = [...known.values()].flatMap(({ id, state, commit, bundleId, changedAt }) =>
    commit && state === "done" && changedAt < timeline.now && !listed.has(commit)
      ? { taskId: id, commit, bundleId }
      : [],
  );
  const commits = [...earlier, ...landed];
  const [shown, more] = useFirstFew(commits, 20);
  return (
    <section aria-label="The branch's changes">
      <div className="filters job-filters">
        {switcher}
        {job.head !== job.base && <Command text={`git diff ${job.base.slice(0, 12)} ${job.head.slice(0, 12)}`} />}
      </div>
      <span className="muted">
        {commits.length === 0
          ? "No task has landed yet."
          : `${counted(commits.length, "commit")} of tasks, in the order of landing. Each diff is as its worker made it.`}
      </span>
      {shown.map(({ taskId, commit, bundleId }) => (
        <article key={commit} className="landed">
          <Group gap="xs" wrap="nowrap" align="baseline">
            <span className="mono muted">{short(commit)}</span>
            <Link className="task-title grow wraps" href={`${jobPath(job.id, taskId)}?show=changes`}>
              {taskTitle(known.get(taskId))}
            </Link>
          </Group>
          <Change bundleId={bundleId} commit={commit} />
        </article>
      ))}
      {more}
    </section>
  );
}
