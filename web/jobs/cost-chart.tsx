import type { ReactNode } from "react";
import { dollars } from "../../domain/runs/spending.js";
import type { Job } from "../../domain/schemas/jobs.js";
import type { Timeline } from "../../domain/schemas/timeline.js";
import { timeOf } from "./lanes.js";
import type { Scale } from "./scale.js";
import { tokens } from "./words.js";

const BOX = { width: 10_000, height: 100 };

/** What a job has spent over time, against its bound: in dollars, or else in tokens. A run counts when it ends. */
export function CostChart({ job, timeline, scale }: { job: Job; timeline: Timeline; scale: Scale }): ReactNode {
  const inDollars = job.costUsd !== null;
  const [total, bound, word] = inDollars
    ? [job.costUsd ?? 0, job.budgetUsd, dollars]
    : [job.tokens, job.maxTokens, tokens];
  if (total === 0) return null;
  const steps = timeline.runs
    .map((run) => ({ at: timeOf(run, timeline.now)[1], amount: inDollars ? (run.costUsd ?? 0) : run.tokens }))
    .sort((a, b) => a.at - b.at);
  const listed = steps.reduce((sum, { amount }) => sum + amount, 0);
  let spent = timeline.isCut ? Math.max(0, total - listed) : 0;
  const top = 1.05 * Math.max(total, listed, bound ?? 0);
  const y = (amount: number): string => (BOX.height * (1 - amount / top)).toFixed(1);

  let line = `M0 ${y(spent)}`;
  for (const { at, amount } of steps) {
    spent += amount;
    line += `H${Math.round(scale.at(at) * BOX.width)}V${y(spent)}`;
  }
  line += `H${BOX.width}`;
  const against = bound === null ? "" : ` of ${word(bound)}`;
  return (
    <div className="lane cost">
      <span className="lane-name">
        {inDollars ? "Cost" : "Tokens"}
        <b>{word(total).replace(" tokens", "")}</b>
      </span>
      <div className="track" role="img" aria-label={`Spent over time: ${word(total)}${against}`}>
        <svg viewBox={`0 0 ${BOX.width} ${BOX.height}`} preserveAspectRatio="none" aria-hidden="true">
          <path className="area" d={`${line}V${BOX.height}H0Z`} />
          <path d={line} />
        </svg>
        {bound !== null && (
          <div className="bound" style={{ top: `${y(bound)}%` }} data-low={bound < top / 3 || undefined}>
            <span>Budget {word(bound)}</span>
          </div>
        )}
      </div>
    </div>
  );
}
