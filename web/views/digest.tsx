import { Button } from "@mantine/core";
import { CircleCheck } from "lucide-react";
import { type ReactNode, useRef } from "react";
import { LIMITS } from "../../domain/limits.js";
import { mayHaveMore } from "../../domain/needs.js";
import type { FullNeed } from "../../domain/schemas/digest.js";
import { keyOfNeed, NeedCard, UnreadCard } from "../digest/cards.js";
import { Happened } from "../digest/happened.js";
import { JobCard } from "../jobs/summary.js";
import { isOfCrew, titleOf } from "../jobs/words.js";
import { useMembers } from "../live/queries.js";
import { type Needs, useNeeds } from "../live/use-digest.js";
import { useSignedIn } from "../session/context.js";
import { Page, Section } from "../shell/page.js";
import { Empty, Loaded } from "../ui/states.js";
import { SteadyRow, useSteady } from "../ui/steady.js";
import { ConnectMachineButton } from "./agents.js";

const HEADINGS = ["Urgent", "Approvals", "Stopped", "Tasks in trouble", "Questions", "Mentions and notices"] as const;
type Heading = (typeof HEADINGS)[number];

const HEADING_OF: Record<FullNeed["kind"], Heading> = {
  approval: "Approvals",
  stop: "Stopped",
  task_failed: "Tasks in trouble",
  task_stranded: "Tasks in trouble",
  question: "Questions",
  notice: "Mentions and notices",
};

export function Digest(): ReactNode {
  const happened = useRef<HTMLDivElement>(null);
  const jump = (
    <Button className="to-happened" variant="default" onClick={() => happened.current?.scrollIntoView()}>
      What happened
    </Button>
  );
  return (
    <Page title="Needs me" note="What waits for you, and what happened" actions={jump} wide>
      <div className="morning">
        <div>
          <Loaded query={useNeeds()}>{(needs) => <Cards {...needs} />}</Loaded>
        </div>
        <div ref={happened}>
          <Happened />
        </div>
      </div>
    </Page>
  );
}

function AllClear(): ReactNode {
  const { me } = useSignedIn();
  const hasNoAgent = useMembers().data?.every(({ owner }) => owner !== me.name);
  return (
    <Empty icon={CircleCheck} title="Nothing needs you" action={hasNoAgent && <ConnectMachineButton />}>
      Approvals, questions, stopped chains, failed tasks, urgent messages and mentions gather here.
    </Empty>
  );
}

function Cards({ needs, jobs, unread }: Needs): ReactNode {
  const signedIn = useSignedIn();
  // By their start, so that none changes its place when it ends.
  const own = jobs.filter((job) => isOfCrew(signedIn, job)).sort((a, b) => b.createdAt.localeCompare(a.createdAt));
  const cards = [
    ...needs.map((need) => ({
      key: keyOfNeed(need),
      heading: own.find(({ id }) => id === need.job?.id)?.id ?? headingOf(need),
      card: <NeedCard need={need} />,
    })),
    ...unread.map((entry) => ({
      key: entry.id,
      heading: entry.message?.urgent ? "Urgent" : "Mentions and notices",
      card: <UnreadCard entry={entry} />,
    })),
  ];
  const rows = useSteady(cards, ({ key }) => key);
  const under = (heading: string): ReactNode[] =>
    rows
      .filter(({ item }) => item.heading === heading)
      .map((row) => (
        <SteadyRow key={row.key} of={row}>
          {row.item.card}
        </SteadyRow>
      ));
  const section = (heading: Heading): ReactNode =>
    under(heading).length > 0 && (
      <Section key={heading} title={heading}>
        {under(heading)}
      </Section>
    );
  return (
    <>
      {own.length > 0 && (
        <Section title="Jobs">
          {own.map((job) => (
            <section key={job.id} className="with-decisions" aria-label={titleOf(job)}>
              <JobCard job={job} />
              {under(job.id)}
            </section>
          ))}
        </Section>
      )}
      {HEADINGS.map(section)}
      {(mayHaveMore(needs) || unread.length >= LIMITS.needsListed) && (
        <p className="muted">Up to {LIMITS.needsListed} of a kind are shown. Others follow as you settle these.</p>
      )}
      {cards.length === 0 && !own.some(({ state }) => state === "paused") && <AllClear />}
    </>
  );
}

function headingOf({ kind, notice, message }: FullNeed): Heading {
  return notice?.reason === "urgent" || (kind === "question" && message?.urgent) ? "Urgent" : HEADING_OF[kind];
}
