import { SegmentedControl } from "@mantine/core";
import { type ReactNode, useCallback, useMemo, useState } from "react";
import { useLocation } from "wouter";
import type { Job } from "../../domain/schemas/jobs.js";
import { isRefusal } from "../live/query-client.js";
import { useJob, useJobTasks, useTimeline } from "../live/use-jobs.js";
import { Page } from "../shell/page.js";
import { jobPath } from "../shell/paths.js";
import { useFilter } from "../ui/filters.js";
import { Failed, Loading } from "../ui/states.js";
import { BranchDiff } from "./branch-diff.js";
import { CheckDialog } from "./checks.js";
import { JobControls, NextStep } from "./controls.js";
import { Decisions } from "./decisions.js";
import type { Bar } from "./lanes.js";
import { Summary } from "./summary.js";
import { TaskList } from "./task-list.js";
import { TaskPane } from "./task-pane.js";
import { TimelineChart } from "./timeline.js";
import { titleOf } from "./words.js";

export function JobView({ id, taskId }: { id: string; taskId?: string }): ReactNode {
  const { data: job, error, refetch } = useJob(id);
  // It is read alongside the job, and not after it.
  useJobTasks(id);
  if (job && !(isRefusal(error) && error.code === "not_found")) return <Screen job={job} taskId={taskId} />;
  return <Page title="Job">{error ? <Failed error={error} retry={refetch} /> : <Loading />}</Page>;
}

function Screen({ job, taskId }: { job: Job; taskId?: string }): ReactNode {
  const [, navigate] = useLocation();
  const [show = "tasks", setShow] = useFilter("show");
  const [checkId, setCheckId] = useState<string>();
  const [tasks, history] = [useJobTasks(job.id), useTimeline(job)];
  const known = useMemo(() => tasks.data && new Map(tasks.data.map((task) => [task.id, task])), [tasks.data]);
  const open = useCallback(
    (what: Bar["opens"]) =>
      "checkId" in what
        ? setCheckId(what.checkId)
        : navigate(jobPath(job.id, what.taskId) + (what.runId ? `?run=${what.runId}` : "")),
    [job.id, navigate],
  );
  const parts = known && history.data && { job, known, timeline: history.data };
  const failed = [tasks, history].find(({ error }) => error);
  const check = history.data?.checks.find(({ id }) => id === checkId);
  const switcher = (
    <SegmentedControl
      size="xs"
      aria-label="Show"
      data={[
        { value: "tasks", label: "Tasks" },
        { value: "changes", label: "Changes" },
      ]}
      value={show}
      onChange={setShow}
    />
  );
  return (
    <>
      <Page title={titleOf(job)} actions={<JobControls job={job} />} wide>
        <div className="job">
          <Summary job={job} />
          <Decisions jobId={job.id} />
          <NextStep job={job} />
          {parts && <TimelineChart {...parts} onOpen={open} />}
          {parts && show === "changes" && <BranchDiff {...parts} switcher={switcher} />}
          {parts && show !== "changes" && <TaskList {...parts} switcher={switcher} openId={taskId} />}
          {!parts && (failed?.error ? <Failed error={failed.error} retry={failed.refetch} /> : <Loading />)}
        </div>
        {known && check && (
          <CheckDialog jobId={job.id} check={check} known={known} onClose={() => setCheckId(undefined)} />
        )}
      </Page>
      {parts && taskId && <TaskPane key={taskId} id={taskId} {...parts} />}
    </>
  );
}
