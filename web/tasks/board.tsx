import { Badge, Button } from "@mantine/core";
import { memo, type ReactNode } from "react";
import { Link } from "wouter";
import type { Task } from "../../domain/schemas/tasks.js";
import { useHeldTasks } from "../live/use-tasks.js";
import { runsPath, taskPath } from "../shell/paths.js";
import { useRemembered } from "../shell/way-back.js";
import { revealed, Time } from "../ui/format.js";
import { usePlaceNames } from "../ui/place.js";
import { RARE_STATES, STATES } from "./states.js";
import { TaskFacts } from "./task-facts.js";

interface BoardProps {
  tasks: Task[];
  known: ReadonlyMap<string, Task>;
}

// On a phone the columns stand under each other.
const SHOWN_AT_FIRST = matchMedia("(max-width: 767px)").matches ? 5 : 20;
const SHOWN_NEXT = 50;

export function Board({ tasks, known }: BoardProps): ReactNode {
  const held = new Map(useHeldTasks()?.map((task) => [task.id, task]));
  const renewed = (task: Task): Task => {
    const { leaseEndsAt, claim } = held.get(task.id) ?? {};
    return task.leaseEndsAt && leaseEndsAt && claim === task.claim && leaseEndsAt > task.leaseEndsAt
      ? { ...task, leaseEndsAt }
      : task;
  };
  return (
    <div className="board">
      {STATES.map(({ state, label }) => {
        const here = tasks.filter((task) => task.state === state).map(renewed);
        if (RARE_STATES.includes(state) && here.length === 0) return null;
        if (state === "done" || state === "cancelled") here.sort((a, b) => b.changedAt.localeCompare(a.changedAt));
        else here.sort((a, b) => Number(b.urgent) - Number(a.urgent));
        return <Column key={state} label={label} tasks={here} known={known} />;
      })}
    </div>
  );
}

function Column({ label, tasks, known }: BoardProps & { label: string }): ReactNode {
  const [shown, setShown] = useRemembered(label, SHOWN_AT_FIRST);
  return (
    <section aria-label={label}>
      <h2>
        {label} <span className="muted">{tasks.length.toLocaleString()}</span>
      </h2>
      {tasks.slice(0, shown).map((task) => (
        // Only a blocked task looks at the others, so the other cards are drawn again only when they change.
        <Card key={task.id} task={task} known={task.state === "blocked" ? known : undefined} />
      ))}
      {tasks.length > shown && (
        <Button variant="default" onClick={() => setShown(shown + SHOWN_NEXT)}>
          Show more
        </Button>
      )}
    </section>
  );
}

const Card = memo(function Card({ task, known }: { task: Task; known?: BoardProps["known"] }): ReactNode {
  const placeOf = usePlaceNames();
  return (
    <article className="card task" data-state={task.state}>
      <Link className="task-title" href={taskPath(task)}>
        {revealed(task.title) || "A retracted task"}
      </Link>
      <div className="muted">
        {task.urgent && <Badge color="red">Urgent</Badge>} {placeOf(task.channel)} · <Time at={task.changedAt} />
      </div>
      <TaskFacts task={task} known={known} />
      {(task.state === "claimed" || task.state === "failed") && (
        <Link className="muted" href={runsPath(task)}>
          Runs and logs
        </Link>
      )}
    </article>
  );
});
