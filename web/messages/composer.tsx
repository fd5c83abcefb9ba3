import { Button, CloseButton, Group, Switch } from "@mantine/core";
import type { ReactNode } from "react";
import { useChannels } from "../live/queries.js";
import { DraftField } from "./draft-field.js";
import { Outbox } from "./outbox.js";
import { useWriting } from "./use-writing.js";

interface ComposerProps {
  channel: string;
  threadId?: string;
  label: string;
  autoFocus?: boolean;
  onSent(): void;
  onLeaveUpwards(): void;
}

export function Composer({ channel, threadId, onSent, ...field }: ComposerProps): ReactNode {
  const writing = useWriting(threadId ?? `#${channel}`, onSent);
  const { draft, outcome, edit } = writing;
  const known = useChannels().data?.find(({ name }) => name === channel);
  if (known?.archived) return <div className="strip">#{channel} is archived, so it can only be read.</div>;
  const { direct, removed = [] } = known ?? {};
  const left =
    removed.length > 0 && `${removed.join(", ")} ${removed.length > 1 ? "are" : "is"} no longer in this workspace.`;
  if (direct && direct.length - removed.length < 2) return <div className="strip">{left} This can only be read.</div>;
  // An owner may write in their agent's direct conversation, which nobody can join.
  const mustJoin = known?.joined === false && !known.direct;
  const submit = (): void => writing.submit({ act: threadId ? "reply" : "send", channel, to: threadId });

  return (
    <div className="composer">
      {left && <div className="muted">{left}</div>}
      {outcome && (
        <Group className="outcome" role="status" wrap="nowrap" gap="xs">
          <span className="grow">{outcome}</span>
          <CloseButton size="sm" aria-label="Close" onClick={writing.closeOutcome} />
        </Group>
      )}
      <Outbox writing={writing} />
      <DraftField writing={writing} onEnter={submit} {...field}>
        <div className="tools">
          <Switch
            size="xs"
            label="Question"
            checked={draft.awaitingReply}
            onChange={({ currentTarget }) => edit({ awaitingReply: currentTarget.checked })}
          />
          <Switch
            size="xs"
            color="red"
            label="Urgent"
            checked={draft.urgent}
            onChange={({ currentTarget }) => edit({ urgent: currentTarget.checked })}
          />
          <Button ml="auto" disabled={!draft.text.trim()} onClick={submit}>
            {mustJoin ? "Join and send" : "Send"}
          </Button>
        </div>
      </DraftField>
    </div>
  );
}
