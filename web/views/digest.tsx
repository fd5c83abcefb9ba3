import { Button } from "@mantine/core";
import { CircleCheck } from "lucide-react";
import { type ReactNode, useRef } from "react";
import type { FullNeed } from "../../domain/schemas/digest.js";
import { NeedCard, UnreadCard } from "../digest/cards.js";
import { Happened } from "../digest/happened.js";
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

function Cards({ needs, unread }: Needs): ReactNode {
  const cards = [
    ...needs.map((need) => ({
      // What comes back after it was settled is a new card.
      key: `${need.kind} ${need.id} ${need.from} ${need.channel} ${need.at}`,
      heading: headingOf(need),
      card: <NeedCard need={need} />,
    })),
    ...unread.map((entry) => ({
      key: entry.id,
      heading: entry.message?.urgent ? "Urgent" : "Mentions and notices",
      card: <UnreadCard entry={entry} />,
    })),
  ];
  const rows = useSteady(cards, ({ key }) => key);
  const section = (heading: Heading): ReactNode => {
    const here = rows.filter(({ item }) => item.heading === heading);
    if (here.length === 0) return null;
    return (
      <Section key={heading} title={heading}>
        {here.map((row) => (
          <SteadyRow key={row.key} of={row}>
            {row.item.card}
          </SteadyRow>
        ))}
      </Section>
    );
  };
  return (
    <>
      {HEADINGS.map(section)}
      {cards.length === 0 && <AllClear />}
    </>
  );
}

function headingOf({ kind, notice, message }: FullNeed): Heading {
  return notice?.reason === "urgent" || (kind === "question" && message?.urgent) ? "Urgent" : HEADING_OF[kind];
}
