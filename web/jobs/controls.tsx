import { Button, Group, Menu, Stack, TextInput } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import { type ReactNode, useState } from "react";
import { Link } from "wouter";
import { hasJobEnded } from "../../domain/jobs/state.js";
import { JOB_DEFAULTS, LIMITS } from "../../domain/limits.js";
import { dollars } from "../../domain/runs/spending.js";
import type { Job, JobBounds } from "../../domain/schemas/jobs.js";
import { NOT_ENDED, sumOf } from "../../domain/tasks/states.js";
import { useChange } from "../live/queries.js";
import { useTimeline } from "../live/use-jobs.js";
import { useSignedIn } from "../session/context.js";
import { jobPath, taskPath } from "../shell/paths.js";
import { Command } from "../ui/command.js";
import { Dialog, type Form, FormDialog } from "../ui/dialog.js";
import { counted } from "../ui/format.js";
import { MoreMenu } from "../ui/more-menu.js";
import { isOfCrew, lacksRunner, standing } from "./words.js";

export function JobControls({ job }: { job: Job }): ReactNode {
  const signedIn = useSignedIn();
  const [dialog, setDialog] = useState<"bounds" | "machine" | "finish" | "cancel">();
  const close = (): void => setDialog(undefined);
  const pause = useChange((api) => api.pauseJob(job.id));
  const isOn = !hasJobEnded(job);
  const mayDecide = isOn && isOfCrew(signedIn, job);
  const mayStop = mayDecide || (isOn && signedIn.isAdmin);
  const left = sumOf(job.tasks, NOT_ENDED);
  const stops = `Runs under way are stopped, and ${counted(left, "task")} that ${left === 1 ? "is" : "are"} not done will be cancelled.`;
  return (
    <>
      {mayStop && job.state !== "paused" && (
        <Button variant="default" loading={pause.isPending} onClick={() => pause.mutate()}>
          Pause
        </Button>
      )}
      <Resume job={job} />
      <MoreMenu label="More about this job">
        <Menu.Item component={Link} href={taskPath(job)}>
          Open the thread
        </Menu.Item>
        <Menu.Item component={Link} href={jobPath(job.id, job.id)}>
          The goal and its planning
        </Menu.Item>
        {isOn && <Menu.Item onClick={() => setDialog("machine")}>Add a machine</Menu.Item>}
        {mayDecide && job.state !== "paused" && (
          <Menu.Item onClick={() => setDialog("bounds")}>Change its bounds</Menu.Item>
        )}
        {mayStop && <Menu.Item onClick={() => setDialog("finish")}>Finish with what has landed</Menu.Item>}
        {mayStop && (
          <Menu.Item c="var(--danger)" onClick={() => setDialog("cancel")}>
            Cancel the job
          </Menu.Item>
        )}
      </MoreMenu>
      {dialog === "bounds" && <BoundsDialog job={job} onClose={close} />}
      {dialog === "machine" && (
        <Dialog title="Add a machine" size="lg" onClose={close}>
          <Stack fz="sm" gap="xs">
            <WorkCommand job={job} />
            {job.remote && (
              <>
                Another person's machine needs this from {job.author.name} first:
                <Command text={`constellation job allow ${job.id} NAME`} />
              </>
            )}
          </Stack>
        </Dialog>
      )}
      {dialog === "finish" && (
        <FormDialog title="Finish this job?" action="Finish it" submit={(api) => api.finishJob(job.id)} onClose={close}>
          {stops} The branch keeps what has landed.
        </FormDialog>
      )}
      {dialog === "cancel" && (
        <FormDialog
          title="Cancel this job?"
          action="Yes, cancel it"
          danger
          submit={(api) => api.cancelJob(job.id)}
          onClose={close}
        >
          {stops} The branch stays as it is.
        </FormDialog>
      )}
    </>
  );
}

export function Resume({ job }: { job: Job }): ReactNode {
  const [asking, ask] = useDisclosure();
  const isOffered = isOfCrew(useSignedIn(), job) && job.state === "paused";
  return (
    <>
      {isOffered && <Button onClick={ask.open}>Resume</Button>}
      {asking && <BoundsDialog job={job} onClose={ask.close} />}
    </>
  );
}

function BoundsDialog({ job, onClose }: { job: Job; onClose(): void }): ReactNode {
  const { id, state, pausedFor, costUsd, tokens } = job;
  const [start] = useState(() => {
    const isUp = Date.parse(job.endsAt) <= Date.now();
    return { ...job, endsAt: localTime(isUp ? Date.now() + JOB_DEFAULTS.hours * 3_600_000 : Date.parse(job.endsAt)) };
  });
  const isPaused = state === "paused";

  function boundsOf({ edited }: Form): JobBounds {
    const number = (name: string): number | undefined => (edited(name) ? Number(edited(name)) : undefined);
    const until = edited("until");
    return {
      endsAt: until ? new Date(until).toISOString() : undefined,
      budgetUsd: number("budget"),
      maxTokens: number("tokens"),
      maxTasks: number("tasks"),
    };
  }

  return (
    <FormDialog
      title={isPaused ? "Resume this job" : "The job's bounds"}
      action={isPaused ? "Resume" : "Save"}
      submit={(api, form) => api.resumeJob(id, boundsOf(form))}
      onClose={onClose}
    >
      {isPaused && standing(job)} It pauses when it reaches one of these bounds.
      <Group grow align="start">
        <TextInput
          name="budget"
          label="Budget in dollars"
          description={costUsd === null ? "No cost is reported." : `${dollars(costUsd)} is spent.`}
          type="number"
          step="any"
          min={pausedFor === "cost" ? (Math.floor((costUsd ?? 0) * 100) + 1) / 100 : 0}
          defaultValue={start.budgetUsd ?? ""}
          placeholder="None"
          required={start.budgetUsd !== null}
          data-autofocus={pausedFor === "cost" || undefined}
        />
        <TextInput
          name="tokens"
          label="Most tokens"
          description={`${tokens.toLocaleString()} are spent.`}
          type="number"
          min={pausedFor === "tokens" ? tokens + 1 : 1}
          defaultValue={start.maxTokens ?? ""}
          placeholder="Any number"
          required={start.maxTokens !== null}
        />
      </Group>
      <TextInput
        name="tasks"
        label="Most tasks"
        type="number"
        min={1}
        max={LIMITS.jobTasks}
        defaultValue={start.maxTasks}
        required
      />
      <TextInput name="until" label="Deadline" type="datetime-local" defaultValue={start.endsAt} required />
    </FormDialog>
  );
}

function localTime(ms: number): string {
  return new Date(ms - new Date(ms).getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
}

/** Where the job stands, and the command that takes it further. */
export function NextStep({ job }: { job: Job }): ReactNode {
  const { id, head, base, state, pausedFor } = job;
  const hasBranch = hasJobEnded(job) && head !== base;
  return (
    <section aria-label="Next step" className="job-next">
      <span>
        {standing(job)} {hasBranch && `To ${state === "done" ? "open the" : "open a"} pull request:`}
        {pausedFor && ["machine", "branch", "last_check", "done_when"].includes(pausedFor) && (
          <Link href={taskPath(job)}>See what failed</Link>
        )}
      </span>
      {hasBranch && <Command text={`constellation job pr ${id}`} />}
      {lacksRunner(job) && <WorkCommand job={job} />}
    </section>
  );
}

function WorkCommand({ job }: { job: Job }): ReactNode {
  const { id, remote } = job;
  // Like the job's latest run. The server never learns a command of --exec.
  const { tool } = useTimeline(job).data?.runs.at(-1) ?? { tool: "claude-code" };
  return (
    <>
      <span>
        {remote
          ? `Run this in a clone that has the remote “${remote}”, on any machine that is signed in:`
          : "It was started without --remote, so its code is on one machine. For workers, run this in its checkout:"}
      </span>
      <Command text={`constellation job work ${id} ${tool ? `--tool ${tool}` : "--exec YOUR_COMMAND"}`} />
    </>
  );
}
