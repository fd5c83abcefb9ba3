import { ActionIcon, Button, Menu, Textarea } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { ArrowUpToLine, Check, CheckCheck, Hash, Lock, Users } from "lucide-react";
import { type ReactNode, useEffect, useRef, useState } from "react";
import { pendingText } from "../../domain/limits.js";
import { channelLabel } from "../../domain/names.js";
import { channelPlaceName } from "../../domain/places.js";
import type { Channel, Receive } from "../../domain/schemas/channels.js";
import { useChange, useChannels } from "../live/queries.js";
import { useHistory } from "../live/use-messages.js";
import { Composer } from "../messages/composer.js";
import { focusNewest, type Goal, scrollToEnd, Timeline } from "../messages/timeline.js";
import { useSignedIn } from "../session/context.js";
import { Bar } from "../shell/page.js";
import { recall, remember } from "../shell/way-back.js";
import { FormDialog } from "../ui/dialog.js";
import { counted } from "../ui/format.js";
import { MoreMenu } from "../ui/more-menu.js";
import { isClosedToMe } from "../ui/place.js";
import { Empty, Loaded } from "../ui/states.js";
import { ChannelMembers } from "./channel-members.js";
import { LeaveChannel } from "./leave-channel.js";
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
  const place = channel ? channelPlaceName(channel) : channelLabel(name);
  const { api, workspace } = useSignedIn();
  const { query, loadOlder, loadNewer, moveTo, setFollowing } = useHistory(name);
  const list = useRef<HTMLDivElement>(null);
  const [goal, setGoal] = useState<Goal>();
  const toEnd = useMutation({
    async mutationFn() {
      if (loadNewer) await moveTo();
      requestAnimationFrame(() => scrollToEnd(list));
    },
  });
  async function goTo(wanted: number | null | undefined, isMarked: boolean): Promise<void> {
    const message = wanted && (await moveTo(wanted)).find(({ seq }) => seq === wanted);
    if (message) setGoal({ id: message.id, isMarked });
  }
  const toFirstUnread = useMutation({
    mutationFn: async () => goTo((await api.unread(name, { first: 0, last: 0 })).oldest, true),
  });
  const placeKey = `${workspace.id} #${name}`;
  const { mutate: goBack } = useMutation({ mutationFn: (seq?: number) => goTo(seq, false) });
  useEffect(() => {
    const seq = recall<number>(placeKey);
    remember(placeKey, seq);
    goBack(seq);
  }, [goBack, placeKey]);
  const actions = channel && (
    <>
      {channel.pending > 0 && (
        <ActionIcon
          variant="light"
          color="indigo"
          aria-label="Go to the first unread"
          title="Go to the first unread"
          loading={toFirstUnread.isPending}
          onClick={() => toFirstUnread.mutate()}
        >
          <ArrowUpToLine />
        </ActionIcon>
      )}
      <ChannelActions channel={channel} />
    </>
  );
  return (
    <>
      <div className="pane">
        <Bar title={place} note={channel?.topic} actions={actions} />
        <Loaded query={query}>
          {({ messages }) =>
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
                loadNewer={loadNewer}
                goal={goal}
                onPlace={(top) => remember(placeKey, top?.seq)}
                onFollowing={setFollowing}
                showNewest={() => toEnd.mutate()}
              />
            )
          }
        </Loaded>
        {channel && (
          <Composer
            channel={name}
            label={`Message ${place}`}
            onSent={() => toEnd.mutate()}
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
  const [dialog, setDialog] = useState<"members" | "topic" | "leave" | "archive">();
  const { me, isAdmin } = useSignedIn();
  const needsAdding = me.role === "guest" || channel.private;
  const archiving = channel.archived ? "Bring back" : "Archive";
  const close = (): void => setDialog(undefined);
  const marking = `Mark ${pendingText(pending)} read`;
  const join = useChange((api, receive: Receive) => api.join(name, { receive }));
  const leave = useChange((api) => api.leave(name));
  const markRead = useChange((api) => api.markRead(name));
  return (
    <>
      {pending > 0 && (
        <Button
          variant="light"
          px={8}
          aria-label={marking}
          loading={markRead.isPending}
          onClick={() => markRead.mutate()}
        >
          <CheckCheck className="narrow-only" />
          <span className="wide-only">{marking}</span>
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
      {(joined || isAdmin) && !channel.direct && (
        <MoreMenu label="Channel settings">
          {joined && (
            <>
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
            </>
          )}
          <Menu.Item disabled={me.role === "guest" || name === "general"} onClick={() => setDialog("archive")}>
            {archiving}
          </Menu.Item>
        </MoreMenu>
      )}
      {dialog === "members" && <ChannelMembers channel={channel} onClose={close} />}
      {dialog === "leave" && <LeaveChannel channel={channel} onClose={close} />}
      {dialog === "archive" && (
        <FormDialog
          title={`${archiving} #${name}?`}
          action={archiving}
          submit={(api) => api.updateChannel(name, { archived: !channel.archived })}
          onClose={close}
        >
          An archived channel can be read and searched, but not written in.
        </FormDialog>
      )}
      {dialog === "topic" && (
        <FormDialog
          title={`Topic of #${name}`}
          action="Save"
          submit={(api, { edited }) => api.updateChannel(name, { topic: edited("topic") })}
          onClose={close}
        >
          <Textarea name="topic" aria-label="Topic" defaultValue={channel.topic ?? ""} data-autofocus />
        </FormDialog>
      )}
    </>
  );
}
