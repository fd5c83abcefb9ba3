import { Button, Group, Text } from "@mantine/core";
import { CircleCheck, Info, type LucideIcon, OctagonPause, Siren } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Link } from "wouter";
import { wordNotice } from "../../domain/notices.js";
import type { Entry } from "../../domain/schemas/inbox.js";
import type { Message } from "../../domain/schemas/messages.js";
import { useChange, useMembers, useRead } from "../live/queries.js";
import { type Needs, useNeeds } from "../live/use-needs.js";
import { Composer } from "../messages/composer.js";
import { MessageView } from "../messages/message.js";
import { useSignedIn } from "../session/context.js";
import { Page, Section } from "../shell/page.js";
import { chainPath, threadPath } from "../shell/paths.js";
import { HopMeter } from "../trace/chain.js";
import { revealed, Time } from "../ui/format.js";
import { Empty, Loaded } from "../ui/states.js";
import { ConnectMachineButton } from "./agents.js";

export function NeedsMe(): ReactNode {
  return (
    <Page title="Needs me" note="What is waiting for a person">
      <Loaded query={useNeeds()}>{(needs) => (needs.count === 0 ? <AllClear /> : <Cards {...needs} />)}</Loaded>
    </Page>
  );
}

function AllClear(): ReactNode {
  const { me } = useSignedIn();
  const hasNoAgent = useMembers().data?.every(({ owner }) => owner !== me.name);
  return (
    <Empty icon={CircleCheck} title="Nothing needs you" action={hasNoAgent && <ConnectMachineButton />}>
      Urgent messages, stopped chains, mentions and open questions for you and your agents gather here.
    </Empty>
  );
}

function Cards({ urgent, stopped, questions, other, hasMore }: Needs): ReactNode {
  return (
    <>
      {urgent.length > 0 && (
        <Section title="Urgent">
          {urgent.map((entry) => (
            <EntryCard key={entry.id} entry={entry} tone="danger" icon={Siren} />
          ))}
        </Section>
      )}
      {stopped.length > 0 && (
        <Section title="Stopped">
          {stopped.map((entry) => (
            <StopCard key={entry.id} entry={entry} />
          ))}
        </Section>
      )}
      {questions.length > 0 && (
        <Section title="Open questions">
          {questions.map((question) => (
            <div key={question.id} className="card" data-tone="accent">
              <Answerable message={question} action="Answer" />
            </div>
          ))}
          {hasMore && <p className="muted">Older questions appear as these are answered.</p>}
        </Section>
      )}
      {other.length > 0 && (
        <Section title="Mentions and notices">
          {other.map((entry) => (
            <EntryCard key={entry.id} entry={entry} icon={Info} />
          ))}
        </Section>
      )}
    </>
  );
}

function EntryCard({ entry, tone, icon }: { entry: Entry; tone?: string; icon: LucideIcon }): ReactNode {
  const { notice } = entry;
  const aboutId = notice?.messageId ?? notice?.threadId;
  const about = useRead(["message", aboutId], (api) => api.message(aboutId ?? ""), { enabled: aboutId !== undefined });
  const dismiss = useChange((api) => api.ack([entry.id]));
  const message = entry.message ?? about.data;
  const dismissal = <Dismiss entry={entry} />;
  return (
    <div className="card" data-tone={tone}>
      {/* A notice may go on to quote the message, which is shown whole below. */}
      {notice && <NoticeLine entry={entry} icon={icon} text={message ? wordNotice(notice).happened : notice.text} />}
      {message ? (
        <Answerable message={message} action="Reply" extra={dismissal} onSent={() => dismiss.mutate()} />
      ) : (
        <Group className="card-actions">{dismissal}</Group>
      )}
    </div>
  );
}

function StopCard({ entry }: { entry: Entry }): ReactNode {
  const { channel, threadId } = entry.notice ?? {};
  // The rest of a notice is the command that does what the box here does.
  const what = entry.notice ? wordNotice(entry.notice).happened : "";
  const { data: stop } = useRead(
    ["stop", entry.id],
    async (api) => {
      const chain = await api.chain(threadId ?? "");
      // A chain can branch into other threads, which went on.
      const here = chain.path.filter((step) => !step.hidden).filter((step) => step.threadId === threadId);
      const latest = await Promise.all(here.slice(-2).map(({ messageId }) => api.message(messageId)));
      return { chain, latest };
    },
    { enabled: threadId !== undefined },
  );
  const { data: opening } = useRead(["message", threadId], (api) => api.message(threadId ?? ""), {
    enabled: threadId !== undefined,
  });
  return (
    <div className="card" data-tone="warning">
      <NoticeLine entry={entry} icon={OctagonPause} text={what} />
      {stop?.latest.map((message) => (
        <MessageView key={message.id} message={message} quoted />
      ))}
      <Group className="card-actions" gap="xs">
        {opening && (
          <>
            <Button component={Link} href={threadPath(opening)} variant="default">
              Read the thread
            </Button>
            <Button component={Link} href={chainPath(opening)} variant="default">
              See the chain
            </Button>
          </>
        )}
        <Dismiss entry={entry} />
        {stop && <HopMeter {...stop.chain} />}
      </Group>
      {channel && (
        <Composer channel={channel} threadId={threadId} label="Tell them how to go on" action="Resume" brief />
      )}
    </div>
  );
}

function NoticeLine({ entry, icon: Icon, text }: { entry: Entry; icon: LucideIcon; text: string }): ReactNode {
  return (
    <div className="row notice">
      <Icon />
      <Text size="sm" fw={550} className="grow">
        {revealed(text)}
      </Text>
      <span className="wide-only">
        <Time at={entry.createdAt} />
      </span>
    </div>
  );
}

interface AnswerableProps {
  message: Message;
  action: string;
  extra?: ReactNode;
  onSent?(): void;
}

function Answerable({ message, action, extra, onSent }: AnswerableProps): ReactNode {
  const [answering, setAnswering] = useState(false);
  return (
    <>
      <MessageView message={message} quoted />
      <Group className="card-actions" gap="xs">
        <Button variant="light" aria-expanded={answering} onClick={() => setAnswering(!answering)}>
          {action}
        </Button>
        {extra}
      </Group>
      {answering && (
        <Composer
          channel={message.channel}
          threadId={message.threadId}
          label={`Reply to ${message.author.display}`}
          brief
          autoFocus
          onSent={onSent}
        />
      )}
    </>
  );
}

function Dismiss({ entry }: { entry: Entry }): ReactNode {
  const dismiss = useChange((api) => api.ack([entry.id]));
  return (
    <Button variant="subtle" color="gray" loading={dismiss.isPending} onClick={() => dismiss.mutate()}>
      Dismiss
    </Button>
  );
}
