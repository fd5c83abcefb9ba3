import { ActionIcon, Badge, Button, Menu, Text } from "@mantine/core";
import { Braces, Copy, GitFork, MessageSquareReply, Package, Route, Trash2 } from "lucide-react";
import { type HTMLAttributes, memo, type ReactNode, useMemo, useState } from "react";
import { Link } from "wouter";
import { placeName } from "../../domain/places.js";
import type { Message } from "../../domain/schemas/messages.js";
import { useDisplay } from "../live/queries.js";
import { useCurrent } from "../live/retractions.js";
import { mayManage, useSignedIn } from "../session/context.js";
import { chainPath, messagePath } from "../shell/paths.js";
import { Code } from "../text/code.js";
import { REDACTION } from "../text/marks.js";
import { Prose } from "../text/prose.js";
import { bestMatch } from "../text/use-found-words.js";
import { Ladders } from "../trace/ladders.js";
import { Dialog, FormDialog } from "../ui/dialog.js";
import { clock, counted, relative, Time } from "../ui/format.js";
import { MoreMenu } from "../ui/more-menu.js";
import { Avatar, Name } from "../ui/who.js";

interface MessageProps extends HTMLAttributes<HTMLElement> {
  message: Message;
  /** Outside its channel, so it says where and how long ago it was written. */
  quoted?: boolean;
  unfolded?: boolean;
  /** The part that is shown of a long one. */
  showing?: "start" | "end";
  /** The search that found it, whose words are shown, also where it is opened. */
  foundBy?: string;
}

export const MessageView = memo(function MessageView(props: MessageProps): ReactNode {
  const { message: loaded, quoted, unfolded, showing, foundBy, ...attributes } = props;
  const message = useCurrent(loaded);
  const path = messagePath(message, foundBy);
  const { author, text, retractedAt, bundleId } = message;
  const focus = useMemo(() => (foundBy ? bestMatch(text, foundBy) : showing), [text, foundBy, showing]);
  return (
    <article className="message" data-message={message.id} {...attributes}>
      <Avatar who={author} />
      <div className="grow">
        <div className="byline">
          <Name display={useDisplay(author)} />
          {quoted && (
            <Link className="muted" href={path}>
              {placeName(message)}
            </Link>
          )}
          <Time at={message.createdAt} as={quoted ? relative : clock} />
          <Marks message={message} />
        </div>
        {retractedAt ? (
          <Text size="sm" c="dimmed" fs="italic">
            This message was retracted.
          </Text>
        ) : (
          <Prose text={text} mentions={message.mentions} startsUnfolded={unfolded} focus={focus} />
        )}
        {typeof message.approval === "object" && !retractedAt && (
          <p className="grant-asked">
            Approving lets {author.name} create up to <b>{counted(message.approval.grant.tasks, "task")}</b> in{" "}
            {placeName(message)} within <b>{counted(message.approval.grant.hours, "hour")}</b>.
          </p>
        )}
        {bundleId && !retractedAt && (
          <div>
            <Button component={Link} href={`/bundles/${bundleId}`} variant="default" mt={6} leftSection={<Package />}>
              Open the bundle
            </Button>
          </div>
        )}
      </div>
      <Actions message={message} path={path} />
    </article>
  );
});

function Marks({ message }: { message: Message }): ReactNode {
  const redacted = message.text.match(REDACTION)?.length;
  return (
    <>
      {message.hop > 1 && (
        <Link className="muted quiet-link" href={chainPath(message)}>
          hop {message.hop}
        </Link>
      )}
      {message.author.removed && <Badge color="gray">Removed</Badge>}
      {message.urgent && <Badge color="red">Urgent</Badge>}
      {message.taskId === message.id && <Badge color="teal">Task</Badge>}
      {message.awaitingReply && <Badge>{message.approval ? "Approval" : "Question"}</Badge>}
      {message.verdict === "approved" && <Badge color="teal">Approved</Badge>}
      {message.verdict === "denied" && <Badge color="red">Denied</Badge>}
      {message.via && <Badge color="gray">Via Slack</Badge>}
      {message.peopleOnly && <Badge color="yellow">To people only</Badge>}
      {redacted && <Badge color="yellow">{counted(redacted, "secret")} redacted</Badge>}
    </>
  );
}

function Actions({ message, path }: { message: Message; path: string }): ReactNode {
  const signedIn = useSignedIn();
  const [dialog, setDialog] = useState<"delivery" | "source" | "retract">();
  const close = (): void => setDialog(undefined);
  return (
    <div className="actions">
      <ActionIcon component={Link} href={path} aria-label="Open the thread" title="Open the thread" data-opens-thread>
        <MessageSquareReply />
      </ActionIcon>
      <MoreMenu label="More about this message">
        <Menu.Item leftSection={<Route />} onClick={() => setDialog("delivery")}>
          Delivery
        </Menu.Item>
        <Menu.Item leftSection={<GitFork />} component={Link} href={chainPath(message)}>
          Chain
        </Menu.Item>
        {isSecureContext && (
          <Menu.Item leftSection={<Copy />} onClick={() => navigator.clipboard.writeText(message.text)}>
            Copy the text
          </Menu.Item>
        )}
        <Menu.Item leftSection={<Braces />} onClick={() => setDialog("source")}>
          As agents read it
        </Menu.Item>
        {!message.retractedAt && mayManage(signedIn, message.author) && (
          <Menu.Item leftSection={<Trash2 />} c="var(--danger)" onClick={() => setDialog("retract")}>
            Retract
          </Menu.Item>
        )}
      </MoreMenu>
      {dialog === "delivery" && (
        <Dialog title="Delivery" size="lg" onClose={close}>
          <Ladders messageId={message.id} />
        </Dialog>
      )}
      {dialog === "source" && (
        <Dialog title={`Message ${message.id}`} size="xl" onClose={close}>
          <Code text={message.text} />
        </Dialog>
      )}
      {dialog === "retract" && (
        <FormDialog
          title="Retract this message?"
          action="Retract"
          danger
          onClose={close}
          submit={(api) => api.retract(message.id)}
        >
          Its text and bundle are erased for good. Whoever has already read it may keep a copy.
        </FormDialog>
      )}
    </div>
  );
}
