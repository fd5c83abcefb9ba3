import { CloseButton } from "@mantine/core";
import { type ReactNode, useEffect, useRef, useState } from "react";
import { Redirect, useLocation, useSearchParams } from "wouter";
import type { Job } from "../../domain/schemas/jobs.js";
import type { Task } from "../../domain/schemas/tasks.js";
import type { Timeline } from "../../domain/schemas/timeline.js";
import { useMessage, useRead } from "../live/queries.js";
import { useNeeds } from "../live/use-digest.js";
import { Section } from "../shell/page.js";
import { jobPath, taskPath } from "../shell/paths.js";
import { Runs } from "../tasks/runs.js";
import { StateBadge } from "../tasks/task-facts.js";
import { Prose } from "../text/prose.js";
import { revealed } from "../ui/format.js";
import { Loaded } from "../ui/states.js";
import { Change } from "./change.js";
import { Checks } from "./checks.js";
import { Decisions } from "./decisions.js";
import { TaskActions } from "./task-actions.js";
import { reasonWithTitles, short, taskTitle } from "./words.js";

interface TaskPaneProps {
  job: Job;
  id: string;
  known: ReadonlyMap<string, Task>;
  timeline: Timeline;
}

/** One task of a job, beside the job or on a narrow screen in its place. */
export function TaskPane({ id, ...props }: TaskPaneProps): ReactNode {
  const [, navigate] = useLocation();
  const query = useRead(["task", id], (api) => api.task(id), { placeholderData: props.known.get(id) as never });
  const pane = useRef<HTMLElement>(null);
  const [opener] = useState(document.activeElement as HTMLElement | null);
  useEffect(() => pane.current?.focus(), []);
  const task = query.data;
  if (task && task.jobId !== props.job.id) return <Redirect to={taskPath(task)} replace />;

  function close(): void {
    navigate(jobPath(props.job.id) + location.search.replace(/^\?run=.*/, ""));
    // On a narrow screen the job is only there once this has gone.
    requestAnimationFrame(() => opener?.focus());
  }

  return (
    <section
      ref={pane}
      className="pane task-pane"
      aria-label="Task"
      tabIndex={-1}
      onKeyDown={({ key, defaultPrevented, currentTarget, target }) => {
        // A dialog's keys come through here too, though it is drawn elsewhere.
        if (key === "Escape" && !defaultPrevented && currentTarget.contains(target as Node)) close();
      }}
    >
      <header className="bar">
        <h2 className="grow clip">{id === props.job.id ? "The plan" : task && taskTitle(task)}</h2>
        {task && <StateBadge state={task.state} />}
        <CloseButton aria-label="Close the task" onClick={close} />
      </header>
      <div className="scroller">
        <div className="column">
          <Loaded query={query}>{(loaded) => <Parts task={loaded} {...props} />}</Loaded>
        </div>
      </div>
    </section>
  );
}

function Parts({ job, task, known, timeline }: Omit<TaskPaneProps, "id"> & { task: Task }): ReactNode {
  const [parameters] = useSearchParams();
  const { id, state, textId, resultId, bundleId, commit, pendingCommit, paths } = task;
  const checks = timeline.checks.filter(({ taskIds }) => taskIds.includes(id));
  const shown = pendingCommit ?? commit;
  const hasLanded = commit !== null && pendingCommit === null;
  const isResultInCard = useNeeds().data?.needs.some(({ message }) => message?.id === resultId);
  return (
    <>
      <Decisions jobId={job.id} taskId={id} />
      <section aria-label="About the task">
        <Said id={textId} />
        <div className="task-facts muted">
          <div>{reasonWithTitles(task, known)}</div>
          {state === "done" && commit && <div>Landed as {short(commit)}.</div>}
          {paths.length > 0 && <div className="mono">{revealed(paths.join(" "))}</div>}
        </div>
        <TaskActions job={job} task={task} known={known} />
      </section>
      {resultId && resultId !== bundleId && !isResultInCard && (
        <Section title="Its latest result">
          <Said id={resultId} />
        </Section>
      )}
      <Section title="Runs">
        <Runs task={task} openId={parameters.get("run")} />
      </Section>
      {checks.length > 0 && (
        <Section title="Checks">
          <Checks jobId={job.id} checks={checks} known={known} />
        </Section>
      )}
      {(bundleId || shown) && (
        <Section title={hasLanded && state === "done" ? "Its change" : "Its latest change"}>
          <Change bundleId={bundleId} commit={shown} />
        </Section>
      )}
    </>
  );
}

function Said({ id }: { id: string }): ReactNode {
  const message = useMessage(id);
  return (
    <div className="said wraps">
      {message && <Prose text={message.retractedAt ? "It was retracted." : message.text} />}
    </div>
  );
}
