import type { ReactNode } from "react";
import { keyOfNeed, NeedCard } from "../digest/cards.js";
import { useNeeds } from "../live/use-digest.js";
import { Section } from "../shell/page.js";
import { useFirstFew } from "../ui/first-few.js";
import { SteadyRow, useSteady } from "../ui/steady.js";

/** What waits for the reader in a job, or in one of its tasks. */
export function Decisions({ jobId, taskId }: { jobId: string; taskId?: string }): ReactNode {
  const needs = (useNeeds().data?.needs ?? []).filter(
    ({ job }) => job?.id === jobId && (taskId === undefined || job.taskId === taskId),
  );
  const [rows, more] = useFirstFew(useSteady(needs, keyOfNeed), 3, 20);
  if (rows.length === 0) return null;
  return (
    <Section title={taskId ? "To decide" : "Needs you"}>
      {rows.map((row) => (
        <SteadyRow key={row.key} of={row}>
          <NeedCard need={row.item} />
        </SteadyRow>
      ))}
      {more}
    </Section>
  );
}
