import { Badge, Group } from "@mantine/core";
import { GitBranch } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "wouter";
import { dollars } from "../../domain/runs/spending.js";
import type { Job } from "../../domain/schemas/jobs.js";
import { sumOf, type TaskState } from "../../domain/tasks/states.js";
import { jobPath } from "../shell/paths.js";
import { clock, counted, lasting, relative, revealed, Time } from "../ui/format.js";
import { Resume } from "./controls.js";
import { costOf, JOB_STATES, progressOf, short, standing, titleOf, tokens } from "./words.js";

// Decisions stand under these, so they keep their height whatever becomes of the job.

const IN_THE_BAR: TaskState[] = ["done", "landing", "claimed", "waiting", "failed", "cancelled"];

/** A job in a list, which leads to its screen. */
export function JobCard({ job }: { job: Job }): ReactNode {
  const { state, costUsd, budgetUsd, endedAt, createdAt } = job;
  const budget = budgetUsd === null || costUsd === null ? "" : ` of ${dollars(budgetUsd)}`;
  return (
    <article className="card job-card" data-tone={JOB_STATES[state].tone}>
      <Group gap="xs" wrap="nowrap" h={30}>
        <Link className="grow clip job-title" href={jobPath(job.id)}>
          {titleOf(job)}
        </Link>
        <Resume job={job} />
        <StateOfJob job={job} />
      </Group>
      <Branch job={job} />
      <ProgressBar job={job} />
      <div className="clip muted">
        <b>{progressOf(job)}</b> · {costUsd === null && "Cost: "}
        <b>{costOf(job)}</b>
        {budget}
        <span className="wide-only">
          {" "}
          · {endedAt ? "ended" : "started"} <Time at={endedAt ?? createdAt} />
        </span>
      </div>
      <div className="clip muted">{standing(job)}</div>
    </article>
  );
}

export function Summary({ job }: { job: Job }): ReactNode {
  const { tasks, costUsd, budgetUsd, runsWithoutCost, createdAt, endedAt, endsAt, checks, flakyChecks } = job;
  const spending = [
    budgetUsd !== null && `of ${dollars(budgetUsd)}`,
    costUsd !== null && job.tokens > 0 && tokens(job.tokens),
    costUsd === null
      ? job.tokens > 0 && "cost not reported"
      : runsWithoutCost > 0 && `${counted(runsWithoutCost, "run")} not counted`,
  ];
  return (
    <section aria-label="Summary">
      <Group gap="xs" wrap="nowrap">
        <StateOfJob job={job} />
        <Branch job={job} />
      </Group>
      <div className="card job-figures">
        <Figure name="Tasks done" value={`${tasks.done.toLocaleString()} of ${sumOf(tasks).toLocaleString()}`}>
          <ProgressBar job={job} />
        </Figure>
        <Figure name="Cost" value={costOf(job)}>
          {spending.filter(Boolean).join(" · ") || "no budget"}
        </Figure>
        <Figure name="Time" value={lasting(createdAt, endedAt ?? new Date().toISOString())}>
          {endedAt ? `${clock(createdAt)} to ${clock(endedAt)}` : `deadline ${relative(endsAt)}`}
        </Figure>
        <Figure name="Check" value={counted(checks, "run")}>
          {flakyChecks > 0 && `${flakyChecks} flaky · `}
          <code title={job.check}>{revealed(job.check)}</code>
        </Figure>
      </div>
    </section>
  );
}

function Figure({ name, value, children }: { name: string; value: string; children: ReactNode }): ReactNode {
  return (
    <div>
      <div className="muted">{name}</div>
      <b className="clip">{value}</b>
      <div className="clip muted">{children}</div>
    </div>
  );
}

function StateOfJob({ job }: { job: Job }): ReactNode {
  const { label, color } = JOB_STATES[job.state];
  return (
    <Badge color={color} size="md">
      {label}
    </Badge>
  );
}

function Branch({ job: { branch, head } }: { job: Job }): ReactNode {
  return (
    <div className="job-branch muted mono">
      <GitBranch />
      <span className="clip" title={branch}>
        {revealed(branch)}
      </span>
      <span>at {short(head)}</span>
    </div>
  );
}

function ProgressBar({ job }: { job: Job }): ReactNode {
  const all = Math.max(1, sumOf(job.tasks));
  return (
    <div className="job-progress" role="img" aria-label={progressOf(job)}>
      {IN_THE_BAR.map((state) => (
        <span key={state} data-state={state} style={{ width: `${(100 * job.tasks[state]) / all}%` }} />
      ))}
    </div>
  );
}
