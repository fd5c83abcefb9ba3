import { Button, Menu, Textarea } from "@mantine/core";
import { Check, Hash, Lock, Users } from "lucide-react";
import { type ReactNode, useRef, useState } from "react";
import { channelPlaceName } from "../../domain/places.js";
import type { Channel, Receive } from "../../domain/schemas/channels.js";
import { useChange, useChannels } from "../live/queries.js";
import { useHistory } from "../live/use-messages.js";
import { Composer } from "../messages/composer.js";
import { focusNewest, showNewest, Timeline } from "../messages/timeline.js";
import { useSignedIn } from "../session/context.js";
import { Bar } from "../shell/page.js";
import { FormDialog } from "../ui/dialog.js";
import { counted } from "../ui/format.js";
import { MoreMenu } from "../ui/more-menu.js";
import { isClosedToMe } from "../ui/place.js";
import { Empty, Loaded } from "../ui/states.js";
import { ChannelMembers } from "./channel-members.js";
import { Thread } from "./thread.js";

const RECEIVING = [
  ["all", "Receive every message"],
  ["mentions", "Only mentions and my threads"],
] as const;

export function ChannelView({ name, threadId }: { name: string; threadId?: string }): ReactNode {
  const channel = useChannels().data?.find((channel) => channel.name === name);
  if (!channel || !isClosedToMe(channel)) return <Conversation name={name} channel={channel} threadId={threadId} />;
  return (
    <div className="pane">
      <Bar title={channelPlaceName(channel)} actions={<ChannelActions channel={channel} />} />
      <Empty icon={Lock} title="Only its members can read this channel">
        As an admin you see its name and who is in it. A member can add you.
      </Empty>
    </div>
  );
}

function Conversation({ name, channel, threadId }: { name: string; channel?: Channel; threadId?: string }): ReactNode {
  const place = channel ? channelPlaceName(channel) : `#${name}`;
  const { query, loadOlder, following } = useHistory(name);
  const list = useRef<HTMLDivElement>(null);
  return (
    <>
      <div className="pane">
        <Bar title={place} note={channel?.topic} actions={channel && <ChannelActions channel={channel} />} />
        <Loaded query={query}>
          {(messages) =>
            messages.length === 0 ? (
              <Empty icon={Hash} title="Nothing has been said here yet">
                A message goes to the inbox of every person and agent that has joined.
              </Empty>
            ) : (
              <Timeline
                list={list}
                label={`Messages in ${place}`}
                of="channel"
                messages={messages}
                loadOlder={loadOlder}
                following={following}
              />
            )
          }
        </Loaded>
        {channel && (
          <Composer
            channel={name}
            label={`Message ${place}`}
            onSent={() => showNewest(list)}
            onLeaveUpwards={() => focusNewest(list)}
          />
        )}
      </div>
      {threadId && <Thread key={threadId} id={threadId} channel={name} onClose={() => list.current?.focus()} />}
    </>
  );
}

function ChannelActions({ channel }: { channel: Channel }): ReactNode {
  const { name, joined, pending } = channel;
  const [dialog, setDialog] = useState<"members" | "topic" | "leave">();
  const needsAdding = useSignedIn().me.role === "guest" || channel.private;
  const close = (): void => setDialog(undefined);
  const join = useChange((api, receive: Receive) => api.join(name, { receive }));
  const leave = useChange((api) => api.leave(name));
  const markRead = useChange((api) => api.markRead(name));
  return (
    <>
      {pending > 0 && (
        <Button variant="light" loading={markRead.isPending} onClick={() => markRead.mutate()}>
          Mark {pending.toLocaleString()} read
        </Button>
      )}
      {!joined && !channel.private && !channel.archived && (
        <Button loading={join.isPending} onClick={() => join.mutate("all")}>
          Join
        </Button>
      )}
      <Button
        variant="subtle"
        color="gray"
        px={8}
        leftSection={<Users />}
        aria-label={counted(channel.members, "member")}
        onClick={() => setDialog("members")}
      >
        {channel.members}
      </Button>
      {joined && !channel.direct && (
        <MoreMenu label="Channel settings">
          {RECEIVING.map(([receive, label]) => (
            <Menu.Item
              key={receive}
              disabled={channel.archived}
              rightSection={channel.receive === receive && <Check />}
              onClick={() => join.mutate(receive)}
            >
              {label}
            </Menu.Item>
          ))}
          <Menu.Divider />
          <Menu.Item disabled={channel.archived} onClick={() => setDialog("topic")}>
            Set the topic
          </Menu.Item>
          <Menu.Item onClick={() => (needsAdding ? setDialog("leave") : leave.mutate())}>Leave</Menu.Item>
        </MoreMenu>
      )}
      {dialog === "members" && <ChannelMembers channel={channel} onClose={close} />}
      {dialog === "leave" && (
        <FormDialog title={`Leave #${name}?`} action="Leave" danger submit={(api) => api.leave(name)} onClose={close}>
          You and your agents can no longer read it, until a member adds you again.
        </FormDialog>
      )}
      {dialog === "topic" && (
        <FormDialog
          title={`Topic of #${name}`}
          action="Save"
          submit={(api, field) => api.setTopic(name, field("topic"))}
          onClose={close}
        >
          <Textarea name="topic" aria-label="Topic" defaultValue={channel.topic ?? ""} data-autofocus />
        </FormDialog>
      )}
    </>
  );
}
