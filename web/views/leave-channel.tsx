import type { ReactNode } from "react";
import { allPages } from "../../client/calls.js";
import { isLastToKeep } from "../../domain/membership.js";
import type { Channel } from "../../domain/schemas/channels.js";
import { useRead } from "../live/queries.js";
import { useSignedIn } from "../session/context.js";
import { Dialog, FormDialog } from "../ui/dialog.js";

/** For a channel that one cannot join again by oneself. Its last person is offered archiving instead. */
export function LeaveChannel({ channel, onClose }: { channel: Channel; onClose(): void }): ReactNode {
  const { me } = useSignedIn();
  const { name } = channel;
  const members = useRead(["members", name], (api) => allPages((page) => api.channelMembers(name, page)), {
    gcTime: 0,
  });
  if (members.isPending) return null;
  const people = (members.data ?? []).filter(({ kind }) => kind === "person");
  if (!channel.private || !isLastToKeep(me, people)) {
    return (
      <FormDialog title={`Leave #${name}?`} action="Leave" danger submit={(api) => api.leave(name)} onClose={onClose}>
        You and your agents can no longer read it, until a member adds you again.
      </FormDialog>
    );
  }
  const title = `You cannot leave #${name}`;
  const why = "Nobody would be left who could add you again, so its history would be lost.";
  if (channel.archived || me.role === "guest") {
    return (
      <Dialog title={title} onClose={onClose}>
        {why}
      </Dialog>
    );
  }
  return (
    <FormDialog
      title={title}
      action="Archive"
      submit={(api) => api.updateChannel(name, { archived: true })}
      onClose={onClose}
    >
      {why} Add another person first, or archive it: it can then be read, but not written in.
    </FormDialog>
  );
}
