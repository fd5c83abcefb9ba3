import { CircleCheck } from "lucide-react";
import type { ReactNode } from "react";
import type { FullNeed } from "../../domain/schemas/digest.js";
import { NeedCard, UnreadCard } from "../digest/cards.js";
import { Happened } from "../digest/happened.js";
import { useMembers } from "../live/queries.js";
import { type Needs, useNeeds } from "../live/use-digest.js";
import { useSignedIn } from "../session/context.js";
import { Page, Section } from "../shell/page.js";
import { Empty, Loaded } from "../ui/states.js";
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
  return (
    <Page title="Needs me" note="What waits for you, then what happened">
      <Loaded query={useNeeds()}>{(needs) => (needs.count === 0 ? <AllClear /> : <Cards {...needs} />)}</Loaded>
      <Happened />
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
  const cards: [Heading, ReactNode][] = [
    ...needs.map((need): [Heading, ReactNode] => [
      need.notice?.reason === "urgent" || (need.kind === "question" && need.message?.urgent)
        ? "Urgent"
        : HEADING_OF[need.kind],
      <NeedCard key={`${need.kind} ${need.id} ${need.from} ${need.channel}`} need={need} />,
    ]),
    ...unread.map((entry): [Heading, ReactNode] => [
      entry.message?.urgent ? "Urgent" : "Mentions and notices",
      <UnreadCard key={entry.id} entry={entry} />,
    ]),
  ];
  return HEADINGS.map((heading) => {
    const here = cards.flatMap(([under, card]) => (under === heading ? [card] : []));
    return (
      here.length > 0 && (
        <Section key={heading} title={heading}>
          {here}
        </Section>
      )
    );
  });
}
