import { Text } from "@mantine/core";
import { ListChecks } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "wouter";
import type { Message } from "../../domain/schemas/messages.js";
import { useJobTasks } from "../live/use-jobs.js";
import { Verdict } from "../messages/decision.js";
import { jobPath } from "../shell/paths.js";
import { useFirstFew } from "../ui/first-few.js";
import { counted } from "../ui/format.js";
import { Loaded } from "../ui/states.js";
import { Change } from "./change.js";
import { taskTitle } from "./words.js";

// What is read after the card is drawn stands in a box of a fixed height, so that no button moves.

function Asked({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, which a keyboard must be able to do
    <section className="asked" aria-label={label} tabIndex={0}>
      {children}
    </section>
  );
}

/** The diff that an approval would let land. */
export function ChangeToApprove(change: Parameters<typeof Change>[0]): ReactNode {
  if (!change.bundleId)
    return (
      <div className="card-part">
        <Change {...change} />
      </div>
    );
  return (
    <Asked label="The change to approve">
      <Change {...change} />
    </Asked>
  );
}

/** It shows the plan as it now is, since the server's question lists it as it was before any edit. */
export function PlanCard({ jobId, message }: { jobId: string; message: Message }): ReactNode {
  const query = useJobTasks(jobId);
  const planned = (query.data ?? []).filter(({ state }) => state !== "cancelled" && state !== "done");
  const [shown, more] = useFirstFew(planned, 100);
  return (
    <div className="card" data-tone="accent">
      <div className="row notice">
        <ListChecks />
        <Text size="sm" className="grow">
          <b>May the job go ahead with this plan?</b> Open a task to edit it. A denial has it planned again.
        </Text>
      </div>
      <Asked label="The plan to approve">
        <Loaded query={query}>
          {() => (
            <>
              <span className="muted">{counted(planned.length, "task")}</span>
              <ol className="plan">
                {shown.map((task) => (
                  <li key={task.id}>
                    <Link href={jobPath(jobId, task.id)}>{taskTitle(task)}</Link>
                  </li>
                ))}
              </ol>
              {more}
            </>
          )}
        </Loaded>
      </Asked>
      <Verdict {...message} />
    </div>
  );
}
