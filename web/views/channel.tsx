import { Button, Menu, Textarea } from "@mantine/core";
import { Check, Hash, Users } from "lucide-react";
import { type ReactNode, useRef, useState } from "react";
import type { Channel, Receive } from "../../domain/schemas/channels.js";
import { useChange, useChannels } from "../live/queries.js";
import { useHistory } from "../live/use-messages.js";
import { Composer } from "../messages/composer.js";
import { focusNewest, showNewest, Timeline } from "../messages/timeline.js";
import { Bar } from "../shell/page.js";
import { FormDialog } from "../ui/dialog.js";
import { counted } from "../ui/format.js";
import { MoreMenu } from "../ui/more-menu.js";
import { Empty, Loaded } from "../ui/states.js";
import { ChannelMembers } from "./channel-members.js";
import { Thread } from "./thread.js";

const RECEIVING = [
  ["all", "Receive every message"],
  ["mentions", "Only mentions and my threads"],
] as const;

export function ChannelView({ name, threadId }: { name: string; threadId?: string }): ReactNode {
  const channel = useChannels().data?.find((channel) => channel.name === name);
  const { query, loadOlder, following } = useHistory(name);
  const list = useRef<HTMLDivElement>(null);
  return (
    <>
      <div className="pane">
        <Bar title={`#${name}`} note={channel?.topic} actions={channel && <ChannelActions channel={channel} />} />
        <Loaded query={query}>
          {(messages) =>
            messages.length === 0 ? (
              <Empty icon={Hash} title="Nothing has been said here yet">
                A message goes to the inbox of every person and agent that has joined.
              </Empty>
            ) : (
              <Timeline
                list={list}
                label={`Messages in #${name}`}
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
            label={`Message #${name}`}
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
  const [dialog, setDialog] = useState<"members" | "topic">();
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
      {!joined && (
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
      {joined && (
        <MoreMenu label="Channel settings">
          {RECEIVING.map(([receive, label]) => (
            <Menu.Item
              key={receive}
              rightSection={channel.receive === receive && <Check />}
              onClick={() => join.mutate(receive)}
            >
              {label}
            </Menu.Item>
          ))}
          <Menu.Divider />
          <Menu.Item onClick={() => setDialog("topic")}>Set the topic</Menu.Item>
          <Menu.Item onClick={() => leave.mutate()}>Leave</Menu.Item>
        </MoreMenu>
      )}
      {dialog === "members" && <ChannelMembers channel={name} onClose={close} />}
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
