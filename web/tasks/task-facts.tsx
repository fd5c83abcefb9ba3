import { Badge } from "@mantine/core";
import type { ReactNode } from "react";
import { Link } from "wouter";
import { LIMITS } from "../../domain/limits.js";
import type { Task } from "../../domain/schemas/tasks.js";
import { isIn, UNFINISHED } from "../../domain/tasks/states.js";
import { useRead } from "../live/queries.js";
import { taskPath } from "../shell/paths.js";
import { revealed, Time } from "../ui/format.js";
import { Name } from "../ui/who.js";
import { STATES } from "./states.js";

const BLOCKERS_NAMED = 3;

/** Who has a task, until when, and what it waits for. `known` saves reading the tasks that it names. */
export function TaskFacts({ task, known }: { task: Task; known?: ReadonlyMap<string, Task> }): ReactNode {
  const { state, holder, assignee, leaseEndsAt, attempts, dueAt, blockedBy, reason, commit } = task;
  const isUnfinished = isIn(UNFINISHED, task);
  // The links below say the same, with titles, unless the cause lies further back.
  const isShownByBlockers = state === "blocked" && blockedBy.some((id) => reason?.includes(id));
  const isOverdue = dueAt !== null && Date.parse(dueAt) < Date.now();
  return (
    <div className="task-facts muted">
      {reason && !isShownByBlockers && <div className="wraps">{revealed(reason)}</div>}
      {state === "done" && commit && (
        <div>
          Landed as <span className="mono">{commit.slice(0, 7)}</span>
        </div>
      )}
      {holder && leaseEndsAt && (
        <div>
          <Name display={holder.display} /> holds it; the lease ends <Time at={leaseEndsAt} />
        </div>
      )}
      {isUnfinished && !holder && assignee && (
        <div>
          For <Name display={assignee.display} />
        </div>
      )}
      {state === "blocked" &&
        blockedBy.slice(0, BLOCKERS_NAMED).map((id) => <Blocker key={id} id={id} known={known?.get(id)} />)}
      {state === "blocked" && blockedBy.length > BLOCKERS_NAMED && (
        <div>and for {blockedBy.length - BLOCKERS_NAMED} more</div>
      )}
      {isUnfinished && dueAt && (
        <div>
          {isOverdue ? <Badge color="red">Overdue</Badge> : "Due"} <Time at={dueAt} />
        </div>
      )}
      {state !== "done" && !(state === "failed" && reason) && attempts > 0 && (
        <div>
          {attempts} of {LIMITS.taskAttempts} attempts used
        </div>
      )}
    </div>
  );
}

export function StateBadge({ state }: Pick<Task, "state">): ReactNode {
  const { label, color } = STATES.find((one) => one.state === state) ?? {};
  return <Badge color={color}>{label}</Badge>;
}

function Blocker({ id, known }: { id: string; known?: Task }): ReactNode {
  const read = useRead(["task", id], (api) => api.task(id), { enabled: !known });
  const task = known ?? read.data;
  if (!task) return <div>Waits for another task</div>;
  return (
    <div>
      Waits for <Link href={taskPath(task)}>{revealed(task.title) || "a retracted task"}</Link>{" "}
      {(task.state === "failed" || task.state === "cancelled") && <StateBadge state={task.state} />}
    </div>
  );
}
