import { Workflow } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "wouter";
import type { Task } from "../../domain/schemas/tasks.js";
import { taskPath } from "../shell/paths.js";
import { revealed } from "../ui/format.js";
import { Empty } from "../ui/states.js";
import { StateBadge } from "./task-facts.js";

const BOX = { width: 200, height: 58 };
const STEP = { x: 250, y: 70 };
const MOST_DRAWN = 300;

/** The wanted tasks that wait or are waited for, with their neighbours. An arrow leads to what has to wait. */
export function Dependencies({ tasks, all }: { tasks: Task[]; all: Task[] }): ReactNode {
  const [wanted, loaded] = [new Set(tasks.map(({ id }) => id)), new Set(all.map(({ id }) => id))];
  const edges = all
    .flatMap(({ id: to, dependsOn }) => dependsOn.map((from) => ({ from, to })))
    .filter(({ from, to }) => loaded.has(from) && (wanted.has(from) || wanted.has(to)));
  const linkedIds = new Set(edges.flatMap(({ from, to }) => [from, to]));
  const linked = all.filter(({ id }) => linkedIds.has(id));
  if (linked.length === 0) return <Empty icon={Workflow} title="None of these tasks depends on another" />;

  // Where there are too many, the work that is left matters most.
  const kept = new Set(
    linked.toSorted((a, b) => Number(a.state === "done") - Number(b.state === "done")).slice(0, MOST_DRAWN),
  );
  const places = layOut(linked.filter((task) => kept.has(task)));
  const spots = [...places.values()];
  const size = {
    width: Math.max(...spots.map(({ x }) => x)) + BOX.width,
    height: Math.max(...spots.map(({ y }) => y)) + BOX.height,
  };
  return (
    <section aria-label="Dependencies">
      <span className="muted">
        An arrow leads to the task that has to wait.
        {linked.length > MOST_DRAWN &&
          ` This shows ${MOST_DRAWN} of ${linked.length.toLocaleString()} tasks; a filter shows others.`}
      </span>
      <div className="sideways">
        <div className="graph" style={size}>
          <svg {...size} aria-hidden="true">
            {edges.map(({ from, to }) => {
              const [start, end] = [places.get(from), places.get(to)];
              return (
                start &&
                end && (
                  <path key={from + to} data-done={start.task.state === "done" || undefined} d={arrow(start, end)} />
                )
              );
            })}
          </svg>
          {spots.map(({ task, x, y }) => (
            <Link
              key={task.id}
              className="card task"
              data-state={task.state}
              href={taskPath(task)}
              title={task.title}
              style={{ ...BOX, left: x, top: y }}
            >
              <span className="clip task-title">{revealed(task.title)}</span>
              <span className="clip muted">
                <StateBadge state={task.state} /> {task.holder?.name}
              </span>
            </Link>
          ))}
        </div>
      </div>
    </section>
  );
}

interface Spot {
  task: Task;
  x: number;
  y: number;
}

/** A task depends only on older ones, so one pass puts each to the right of those, and level with them if there is room. */
function layOut(oldestFirst: Task[]): Map<string, Spot> {
  const places = new Map<string, Spot>();
  const taken = new Set<string>();
  let bottom = -STEP.y;
  for (const task of oldestFirst) {
    const before = task.dependsOn.flatMap((id) => places.get(id) ?? []);
    const x = Math.max(0, ...before.map((spot) => spot.x + STEP.x));
    let y = before.length > 0 ? Math.min(...before.map((spot) => spot.y)) : bottom + STEP.y;
    // An arrow that skips a column would run behind whatever stands level with it there.
    const isCrossed = (): boolean =>
      before.some((spot) => spot.y === y && spot.x + STEP.x < x && taken.has(`${x - STEP.x} ${y}`));
    while (taken.has(`${x} ${y}`) || isCrossed()) y += STEP.y;
    taken.add(`${x} ${y}`);
    bottom = Math.max(bottom, y);
    places.set(task.id, { task, x, y });
  }
  return places;
}

function arrow(from: Spot, to: Spot): string {
  const [x, y, tipX, tipY] = [from.x + BOX.width, from.y + BOX.height / 2, to.x - 2, to.y + BOX.height / 2];
  const bend = x + STEP.x - BOX.width - 10;
  return `M${x} ${y}C${x + 25} ${y} ${bend - 25} ${tipY} ${bend} ${tipY}H${tipX}m-6 -4l6 4l-6 4`;
}
