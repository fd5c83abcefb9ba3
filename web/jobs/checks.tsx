import { Badge, Stack } from "@mantine/core";
import type { ReactNode } from "react";
import { Link } from "wouter";
import type { Task } from "../../domain/schemas/tasks.js";
import type { Check } from "../../domain/schemas/timeline.js";
import { useRead } from "../live/queries.js";
import { jobPath } from "../shell/paths.js";
import { Output } from "../text/output.js";
import { Dialog } from "../ui/dialog.js";
import { useFirstFew } from "../ui/first-few.js";
import { Fold } from "../ui/fold.js";
import { clock, lasting } from "../ui/format.js";
import { Loaded } from "../ui/states.js";
import { checkedIn } from "./lanes.js";
import { short, taskTitle } from "./words.js";

interface CheckProps {
  jobId: string;
  check: Check;
  known: ReadonlyMap<string, Task>;
}

const OUTCOMES = {
  passed: ["Passed", "teal"],
  failed: ["Failed", "red"],
  lost: ["Never ended", "gray"],
  running: ["Running", "indigo"],
} as const;

/** Newest first. One that failed last starts open. */
export function Checks({ checks, ...rest }: Omit<CheckProps, "check"> & { checks: Check[] }): ReactNode {
  const [shown, more] = useFirstFew(checks.toReversed(), 5, 20);
  return (
    <>
      <div className="card rows">
        {shown.map((check, index) => (
          <Fold
            key={check.id}
            heading={<Heading check={check} {...rest} />}
            startsOpen={index === 0 && check.outcome === "failed"}
          >
            <CheckOutput check={check} {...rest} />
          </Fold>
        ))}
      </div>
      {more}
    </>
  );
}

export function CheckDialog({ onClose, ...props }: CheckProps & { onClose(): void }): ReactNode {
  const { jobId, check, known } = props;
  const [taskIds, more] = useFirstFew(check.taskIds, 10, 100);
  return (
    <Dialog title="A check" size="xl" onClose={onClose}>
      <Stack gap="xs">
        <div className="check-heading">
          <Heading {...props} />
        </div>
        <CheckOutput {...props} />
        {taskIds.map((id) => (
          <Link key={id} className="muted" href={jobPath(jobId, id)} onClick={onClose}>
            {taskTitle(known.get(id))}
          </Link>
        ))}
        {more}
      </Stack>
    </Dialog>
  );
}

function Heading({ check, known }: CheckProps): ReactNode {
  const { outcome, commit, startedAt, endedAt } = check;
  const [label, color] = OUTCOMES[outcome ?? "running"];
  return (
    <>
      <span className="grow wraps">
        <span className="name">Check of {checkedIn(check, known)}</span>
        <br />
        <span className="muted">
          {clock(startedAt)}
          {endedAt && outcome !== "lost" && `, for ${lasting(startedAt, endedAt)}`} · at {short(commit)}
        </span>
      </span>
      <Badge color={color}>{label}</Badge>
    </>
  );
}

function CheckOutput({ jobId, check: { id, outcome } }: CheckProps): ReactNode {
  const query = useRead(["log", "of check", id, outcome], (api) => api.jobCheck(jobId, id), { gcTime: 0 });
  const none = { running: "Its output comes when it ends.", lost: "Its machine stopped before it reported." };
  return (
    <Loaded query={query}>
      {({ output }) =>
        output ? (
          <Output text={output} label="The check's output" />
        ) : (
          <span className="muted">
            {outcome === null ? none.running : outcome === "lost" ? none.lost : "It printed nothing."}
          </span>
        )
      }
    </Loaded>
  );
}
