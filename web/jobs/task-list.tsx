import { Button, NativeSelect, TextInput } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import { Search } from "lucide-react";
import { memo, type ReactNode, useDeferredValue, useMemo, useState } from "react";
import { Link } from "wouter";
import { dollars } from "../../domain/runs/spending.js";
import type { Job } from "../../domain/schemas/jobs.js";
import type { Task, TaskState } from "../../domain/schemas/tasks.js";
import type { Timeline } from "../../domain/schemas/timeline.js";
import { useSignedIn } from "../session/context.js";
import { jobPath } from "../shell/paths.js";
import { STATES } from "../tasks/states.js";
import { StateBadge } from "../tasks/task-facts.js";
import { useFirstFew } from "../ui/first-few.js";
import { counted } from "../ui/format.js";
import { TaskDialog } from "./task-dialog.js";
import { isOfCrew, reasonWithTitles, short, taskTitle } from "./words.js";

interface TaskListProps {
  job: Job;
  known: ReadonlyMap<string, Task>;
  timeline: Timeline;
  openId?: string;
  /** It stands first among the filters. */
  switcher: ReactNode;
}

/** In the order of the plan, so that no row moves when its state changes. */
export function TaskList({ job, known, timeline, openId, switcher }: TaskListProps): ReactNode {
  const [state, setState] = useState("");
  const [typed, setTyped] = useState("");
  const words = useDeferredValue(typed).trim().toLowerCase();
  const [adding, add] = useDisclosure();
  const mayAdd = isOfCrew(useSignedIn(), job) && job.state !== "cancelled";
  const wanted = [...known.values()].filter(
    (task) => (!state || task.state === state) && `${task.id} ${task.title}`.toLowerCase().includes(words),
  );
  const [shown, more] = useFirstFew(wanted, 50, 100);
  const spent = useMemo(() => {
    const sums = new Map<string, { runs: number; costUsd: number | null }>();
    for (const { taskId, costUsd } of timeline.runs) {
      const sum = sums.get(taskId) ?? { runs: 0, costUsd: null };
      sums.set(taskId, { runs: sum.runs + 1, costUsd: costUsd === null ? sum.costUsd : (sum.costUsd ?? 0) + costUsd });
    }
    return sums;
  }, [timeline.runs]);
  const states = STATES.filter((one) => job.tasks[one.state] > 0 || one.state === state).map(({ state, label }) => ({
    value: state,
    label: `${label} (${job.tasks[state].toLocaleString()})`,
  }));
  return (
    <section aria-label="The job's tasks">
      <search className="filters job-filters">
        {switcher}
        <TextInput
          type="search"
          size="xs"
          aria-label="Title"
          placeholder="Title"
          leftSection={<Search />}
          value={typed}
          onChange={({ currentTarget }) => setTyped(currentTarget.value)}
        />
        <NativeSelect
          size="xs"
          aria-label="State"
          data={[{ value: "", label: "Any state" }, ...states]}
          value={state}
          onChange={({ currentTarget }) => setState(currentTarget.value)}
        />
        {mayAdd && (
          <Button variant="default" onClick={add.open}>
            Add a task
          </Button>
        )}
      </search>
      {shown.length === 0 ? (
        <span className="muted">{known.size > 0 ? "No task matches these filters." : "It has no tasks yet."}</span>
      ) : (
        <div className="card rows">
          {shown.map((task) => (
            <Row
              key={task.id}
              path={jobPath(job.id, task.id)}
              title={taskTitle(task)}
              state={task.state}
              reason={reasonWithTitles(task, known)}
              commit={task.state === "done" ? task.commit : null}
              isOpen={task.id === openId}
              {...spent.get(task.id)}
            />
          ))}
        </div>
      )}
      {more}
      {adding && <TaskDialog job={job} known={known} onClose={add.close} />}
    </section>
  );
}

interface RowProps {
  path: string;
  title: string;
  state: TaskState;
  reason: string;
  commit: string | null;
  isOpen: boolean;
  runs?: number;
  costUsd?: number | null;
}

const Row = memo(function Row({ path, title, state, reason, commit, isOpen, runs, costUsd }: RowProps): ReactNode {
  return (
    <Link className="row job-task" href={path} aria-current={isOpen || undefined}>
      <span className="job-task-state">
        <StateBadge state={state} />
      </span>
      <span className="grow clip" title={reason || undefined}>
        <span className="task-title">{title}</span> <span className="muted">{reason}</span>
      </span>
      <span className="job-task-facts muted">
        <span>{runs && counted(runs, "run")}</span>
        <span>{typeof costUsd === "number" && dollars(costUsd)}</span>
        <span className="mono">{commit && short(commit)}</span>
      </span>
    </Link>
  );
});
