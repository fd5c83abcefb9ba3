import { Button, Group } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import type { ReactNode } from "react";
import { Link } from "wouter";
import { speaksForThread } from "../../domain/digest/tasks.js";
import { useRead } from "../live/queries.js";
import { Decision } from "../messages/decision.js";
import { jobPath } from "../shell/paths.js";
import { TraceLink } from "../trace/trace-link.js";
import { FormDialog } from "../ui/dialog.js";
import { revealed } from "../ui/format.js";
import { Loaded } from "../ui/states.js";
import { SteadyRow } from "../ui/steady.js";
import { Runs } from "./runs.js";
import { StateBadge, TaskFacts } from "./task-facts.js";

/** A task's state and what a person can do about it, above its thread. */
export function TaskPanel({ id }: { id: string }): ReactNode {
  // Renewing a lease is no event.
  const { data: task } = useRead(["task", id], (api) => api.task(id), { refetchInterval: 20_000 });
  const job = task?.jobId && (
    <Button component={Link} href={jobPath(task.jobId, task.jobId === id ? undefined : id)} variant="default">
      Open the job
    </Button>
  );
  if (!task) return null;
  if (!speaksForThread(task))
    return (
      <div className="thread-panel">
        <Group>{job}</Group>
      </div>
    );
  const { state, channel, paths, bundleId, traceUrl } = task;
  const cancel = state !== "done" && state !== "cancelled" && <CancelTask id={id} />;
  return (
    <div className="thread-panel">
      <Group gap="xs">
        <StateBadge state={state} />
        <span className="grow mono wraps">{revealed(paths.join(" "))}</span>
        {job}
        {bundleId && (
          <Button component={Link} href={`/bundles/${bundleId}`} variant="default">
            Open the result
          </Button>
        )}
        <TraceLink url={traceUrl} />
      </Group>
      <TaskFacts task={task} />
      {["done", "failed", "cancelled"].includes(state) ? (
        <SteadyRow key={task.changedAt}>
          <Reopen id={id} channel={channel}>
            {cancel}
          </Reopen>
        </SteadyRow>
      ) : (
        <div>{cancel}</div>
      )}
    </div>
  );
}

export function TaskRuns({ id }: { id: string }): ReactNode {
  return <Loaded query={useRead(["task", id], (api) => api.task(id))}>{(task) => <Runs task={task} />}</Loaded>;
}

export function Reopen({ id, channel, children }: { id: string; channel: string; children: ReactNode }): ReactNode {
  return (
    <Decision
      box={`reopen ${id}`}
      prompt="What to do differently"
      ways={[
        {
          act: "reopen",
          channel,
          to: id,
          label: "Reopen",
          otherwise: "Please try again.",
          outcome: "You reopened it.",
        },
      ]}
    >
      {children}
    </Decision>
  );
}

export function CancelTask({ id }: { id: string }): ReactNode {
  const [asking, ask] = useDisclosure();
  return (
    <>
      <Button variant="default" onClick={ask.open}>
        Cancel the task
      </Button>
      {asking && (
        <FormDialog
          title="Cancel this task?"
          action="Yes, cancel it"
          danger
          outcome="You cancelled it."
          submit={(api, { idempotencyKey }) => api.cancelTask(id, { idempotencyKey })}
          onClose={ask.close}
        >
          Whoever holds it is told to stop, and the tasks that depend on it stay blocked. It can be reopened.
        </FormDialog>
      )}
    </>
  );
}
