import { Badge, Group, NativeSelect } from "@mantine/core";
import { keepPreviousData } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { Link } from "wouter";
import { describeSpending } from "../../domain/runs/spending.js";
import type { MorningDigest, StuckTask, Tally } from "../../domain/schemas/digest.js";
import type { Task } from "../../domain/schemas/tasks.js";
import { useRead } from "../live/queries.js";
import { useLastLook } from "../live/use-digest.js";
import { channelPath, taskPath } from "../shell/paths.js";
import { RARE_STATES, STATES } from "../tasks/states.js";
import { counted, moment, revealed, Time } from "../ui/format.js";
import { usePlaceNames } from "../ui/place.js";
import { Loaded } from "../ui/states.js";

const SPANS = [
  { value: "", label: "Since I last looked" },
  { value: "12h", label: "In 12 hours" },
  { value: "24h", label: "In 24 hours" },
  { value: "7d", label: "In 7 days" },
];
const STUCK_BECAUSE: Record<StuckTask["why"], string> = {
  dependency: "Stuck",
  overdue: "Overdue",
  unclaimed: "Unclaimed",
};
const TASKS_LISTED = 8;

export function Happened(): ReactNode {
  const lastLook = useLastLook();
  const [span, setSpan] = useState("");
  const since = span || lastLook;
  const query = useRead(["summary", since], (api) => api.digest({ since }), {
    refetchInterval: 30_000,
    meta: { restMs: 3000 },
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  return (
    <section aria-label="What happened">
      <Group justify="space-between">
        <h2>What happened</h2>
        <NativeSelect
          size="xs"
          aria-label="Since when"
          data={SPANS}
          value={span}
          onChange={({ currentTarget }) => setSpan(currentTarget.value)}
        />
      </Group>
      <Loaded query={query}>{(digest) => <Summary {...digest} />}</Loaded>
    </section>
  );
}

function Summary({ since, tasks, channels, refusals, redactions, runs, tokensSpent }: MorningDigest): ReactNode {
  const placeOf = usePlaceNames();
  const listed = (tallies: Tally[]): string =>
    tallies.map(({ kind, count }) => `${kind.replaceAll("_", " ")} ${count}`).join(", ");
  const facts = [
    `${channels.length === 0 ? "Nothing was written since" : "Since"} ${moment(since)}.`,
    refusals.length > 0 && `Refused by a guardrail: ${listed(refusals)}.`,
    redactions.length > 0 && `Secrets redacted: ${listed(redactions)}.`,
    runs.runs > 0 && `${counted(runs.runs, "run")}: ${describeSpending(runs)}.`,
    tokensSpent > 0 && `Hosted agents spent ${counted(tokensSpent, "token")}.`,
  ];
  const row = (task: Task, badge: ReactNode): ReactNode => (
    <Link key={task.id} className="row" href={taskPath(task)}>
      <div className="grow">
        <div className="clip">{revealed(task.title)}</div>
        {task.reason && <div className="muted">{revealed(task.reason)}</div>}
      </div>
      {badge}
      <span className="wide-only">
        <Time at={task.changedAt} />
      </span>
    </Link>
  );
  const board = `/tasks?${new URLSearchParams({ ended: since })}`;
  const some = <One extends Task>(all: One[], total: string, badge: (task: One) => ReactNode): ReactNode[] => [
    ...all.slice(0, TASKS_LISTED).map((task) => row(task, badge(task))),
    ...(all.length > TASKS_LISTED
      ? [
          <Link key={total} className="row muted" href={board}>
            These are {TASKS_LISTED} of {total}. See the board
          </Link>,
        ]
      : []),
  ];
  const { failed, stuck, done, counts } = tasks;
  const notable = [
    ...some(failed, `${counts.failed.toLocaleString()} failed`, () => <Badge color="red">Failed</Badge>),
    ...some(stuck, `${stuck.length} or more stuck`, ({ why }) => <Badge color="yellow">{STUCK_BECAUSE[why]}</Badge>),
    ...some(done, `${counts.done.toLocaleString()} done`, () => <Badge color="teal">Done</Badge>),
  ];
  return (
    <>
      {Object.values(tasks.counts).some(Boolean) && (
        <Link className="card tallies" href={board}>
          {STATES.filter(({ state }) => tasks.counts[state] > 0 || !RARE_STATES.includes(state)).map(
            ({ state, label }) => (
              <span key={state}>
                <b>{tasks.counts[state].toLocaleString()}</b> <span className="muted">{label}</span>
              </span>
            ),
          )}
        </Link>
      )}
      {notable.length > 0 && <div className="card rows">{notable}</div>}
      {channels.length > 0 && (
        <div className="card rows">
          {channels.map(({ name, messages, threads, writers }) => (
            <Link key={name} className="row" href={channelPath(name)}>
              <span className="grow">
                <span className="name">{placeOf(name)}</span>{" "}
                <span className="muted">
                  {counted(messages, "message")}, {counted(threads, "new thread")} · most by {writers.join(", ")}
                </span>
              </span>
            </Link>
          ))}
        </div>
      )}
      <span className="muted">{facts.filter(Boolean).join(" ")}</span>
    </>
  );
}
