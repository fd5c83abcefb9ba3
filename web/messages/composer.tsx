import { Button, CloseButton, Group, Switch, Textarea } from "@mantine/core";
import { type KeyboardEvent, type ReactNode, useRef, useState } from "react";
import type { Draft } from "../../domain/schemas/messages.js";
import { useChange, useChannels } from "../live/queries.js";
import { useSignedIn } from "../session/context.js";
import { randomKey } from "../session/page-client.js";
import { toast } from "../ui/toast.js";
import { describeOutcome } from "./outcome.js";
import { useMentions } from "./use-mentions.js";

interface ComposerProps {
  channel: string;
  threadId?: string;
  label: string;
  action?: string;
  /** In a card, which goes away once it is answered. */
  brief?: boolean;
  autoFocus?: boolean;
  onSent?(): void;
  /** The up arrow was pressed in the empty box. */
  onLeaveUpwards?(): void;
}

/** The key stays with an unchanged draft, so that sending it again after a lost answer cannot post it twice. */
type Unsent = Required<Omit<Draft, "approval">> & { idempotencyKey: string };

// In memory only: a draft has not been redacted.
const drafts = new Map<string, Unsent>();
const BLANK: Unsent = { text: "", awaitingReply: false, urgent: false, idempotencyKey: "" };

export function Composer(props: ComposerProps): ReactNode {
  const { channel, threadId, label, action = "Send", brief, autoFocus, onSent, onLeaveUpwards } = props;
  const place = `${useSignedIn().me.id} ${threadId ?? `#${channel}`}`;
  const known = useChannels().data?.find(({ name }) => name === channel);
  // An owner may write in their agent's direct conversation, which nobody can join.
  const mustJoin = known?.joined === false && !known.direct;
  const field = useRef<HTMLTextAreaElement>(null);
  const [draft, setDraft] = useState(drafts.get(place) ?? BLANK);
  const mentions = useMentions(field, draft.text, (text) => edit({ text }));

  const send = useChange(
    async (api, { idempotencyKey, ...body }: Unsent) => {
      if (mustJoin) await api.join(channel);
      const receipt = await (threadId
        ? api.reply(threadId, body, { idempotencyKey })
        : api.send(channel, body, { idempotencyKey }));
      drafts.delete(place);
      setDraft(BLANK);
      const outcome = describeOutcome(receipt);
      if (brief && (receipt.redactions.length > 0 || receipt.notReached.length > 0)) toast(outcome);
      onSent?.();
      return brief ? "" : outcome;
    },
    { showsError: true },
  );

  function edit(change: Partial<Draft>): void {
    const edited = { ...draft, ...change, idempotencyKey: randomKey() };
    drafts.set(place, edited);
    setDraft(edited);
  }

  function submit(): void {
    if (draft.text.trim() && !send.isPending) send.mutate(draft);
  }

  function onKeyDown(event: KeyboardEvent): void {
    mentions.onKeyDown(event);
    if (event.defaultPrevented || event.nativeEvent.isComposing) return;
    // A phone's keyboard has no other way to start a line.
    const sends = event.key === "Enter" && !event.shiftKey && !matchMedia("(pointer: coarse)").matches;
    if (sends) submit();
    else if (event.key === "ArrowUp" && draft.text === "") onLeaveUpwards?.();
    else return;
    event.preventDefault();
  }

  if (known?.archived) return <div className="strip">#{channel} is archived, so it can only be read.</div>;
  const outcome = send.error?.message ?? send.data;
  return (
    <div className="composer">
      {mentions.list}
      {outcome && (
        <Group className="outcome" role={send.error ? "alert" : "status"} wrap="nowrap" gap="xs">
          <span className="grow">{outcome}</span>
          <CloseButton size="sm" aria-label="Close" onClick={send.reset} />
        </Group>
      )}
      <div className="box">
        <Textarea
          ref={field}
          variant="unstyled"
          autosize
          maxRows={10}
          aria-label={label}
          placeholder={label}
          autoFocus={autoFocus}
          readOnly={send.isPending}
          value={draft.text}
          onChange={({ currentTarget }) => {
            edit({ text: currentTarget.value });
            mentions.onCaretMove();
          }}
          onClick={mentions.onCaretMove}
          onKeyUp={({ key }) => /^(ArrowLeft|ArrowRight|Home|End)$/.test(key) && mentions.onCaretMove()}
          onBlur={mentions.close}
          onKeyDown={onKeyDown}
          {...mentions.fieldProps}
        />
        <div className="tools">
          {!brief && (
            <>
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
            </>
          )}
          <Button ml="auto" disabled={!draft.text.trim()} loading={send.isPending} onClick={submit}>
            {mustJoin ? `Join and ${action.toLowerCase()}` : action}
          </Button>
        </div>
      </div>
    </div>
  );
}
