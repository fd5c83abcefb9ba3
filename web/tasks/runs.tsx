import { Badge, Button, Text } from "@mantine/core";
import { type ReactNode, useState } from "react";
import { describeSpending, spendingOf } from "../../domain/runs/spending.js";
import type { Run } from "../../domain/schemas/runs.js";
import type { Task } from "../../domain/schemas/tasks.js";
import { isRunning, useRunLog, useRuns } from "../live/use-runs.js";
import { Output } from "../text/output.js";
import { Fold } from "../ui/fold.js";
import { clock, lasting, revealed, Time } from "../ui/format.js";
import { Loaded } from "../ui/states.js";

const OUTCOMES: Record<NonNullable<Run["outcome"]>, [label: string, color: string]> = {
  finished: ["Finished", "teal"],
  failed: ["Failed", "red"],
  timed_out: ["Timed out", "red"],
  interrupted: ["Interrupted", "gray"],
  signed_out: ["Signed out", "yellow"],
  usage_limit: ["Usage limit", "yellow"],
  try_later: ["Try later", "yellow"],
  permission_refused: ["Permission refused", "red"],
  over_budget: ["Over budget", "yellow"],
  lost: ["Lost its worker", "red"],
};
const ROLES: Record<Run["role"], string> = { work: "", plan: ", planning", review: ", a review" };

export function outcomeOf({ outcome }: Pick<Run, "outcome">): [label: string, color: string] {
  return outcome ? OUTCOMES[outcome] : ["Running", "indigo"];
}

/** A job's worker goes by its number, and any other agent by its name. */
export function workerName(name: string): string {
  return name.replace(/^job-\w{6}-(\d+).*/, "Worker $1");
}

/** A task's runs, newest first. The log of `openId`, or else of the newest, starts open. */
export function Runs({ task, openId }: { task: Pick<Task, "id" | "state">; openId?: string | null }): ReactNode {
  return (
    <Loaded query={useRuns(task)}>
      {(runs) => {
        if (runs.length === 0) return <span className="muted">No worker has run a command for it.</span>;
        const open = openId ?? runs.at(-1)?.id;
        return (
          <div key={openId} className="card rows">
            {runs
              .map((run, index) => (
                <Fold key={run.id} heading={<Heading run={run} number={index + 1} />} startsOpen={run.id === open}>
                  <Log run={run} number={index + 1} />
                </Fold>
              ))
              .toReversed()}
          </div>
        );
      }}
    </Loaded>
  );
}

function Heading({ run, number }: { run: Run; number: number }): ReactNode {
  const { role, agent, tool, startedAt, endedAt } = run;
  const [label, color] = outcomeOf(run);
  const facts = [
    workerName(agent.name) + (tool ? ` with ${tool}` : ""),
    endedAt && lasting(startedAt, endedAt),
    describeSpending(spendingOf([run])),
  ];
  return (
    <>
      <span className="grow">
        <span className="name">
          Run {number}
          {ROLES[role]}
        </span>{" "}
        <Time at={startedAt} as={clock} />
        <Text component="span" display="block" className="muted" size="xs">
          {facts.filter(Boolean).join(" · ")}
        </Text>
      </span>
      <Badge color={color}>{label}</Badge>
    </>
  );
}

function Log({ run, number }: { run: Run; number: number }): ReactNode {
  const [isWhole, setWhole] = useState(false);
  const query = useRunLog(run, isWhole);
  return (
    <>
      {run.refused.map((words) => (
        <p key={words} className="muted">
          {revealed(words)}
        </p>
      ))}
      <Loaded query={query}>
        {({ text, lacksStart }) => (
          <>
            {text ? (
              <Output text={text} label={`The log of run ${number}`} />
            ) : (
              <span className="muted">{isRunning(run) ? "It has printed nothing yet." : "Its log is empty."}</span>
            )}
            {lacksStart && (
              <Button variant="subtle" size="compact-xs" onClick={() => setWhole(true)}>
                Show the whole log
              </Button>
            )}
          </>
        )}
      </Loaded>
    </>
  );
}
