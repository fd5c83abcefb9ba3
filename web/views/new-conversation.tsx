import { Checkbox, Textarea, TextInput } from "@mantine/core";
import type { ReactNode } from "react";
import { useLocation } from "wouter";
import { LIMITS } from "../../domain/limits.js";
import { useChannels, useMembers } from "../live/queries.js";
import { useSignedIn } from "../session/context.js";
import { channelPath } from "../shell/paths.js";
import { FormDialog } from "../ui/dialog.js";
import { Picker } from "../ui/picker.js";

interface StartingProps {
  onClose(): void;
  onOpened?(): void;
}

export function NewChannelDialog(props: StartingProps): ReactNode {
  const open = useOpening(props);
  return (
    <FormDialog
      title="Create a channel"
      action="Create"
      submit={(api, { field }) =>
        api.createChannel({ name: field("name"), topic: field("topic") || undefined, private: field("private") !== "" })
      }
      onClose={props.onClose}
      onDone={({ name }) => open(name)}
    >
      <TextInput name="name" label="Name" required data-autofocus autoCapitalize="none" />
      <TextInput name="topic" label="Topic" />
      <Checkbox
        name="private"
        label="Private"
        description="Only its members can read it. This cannot be changed later."
      />
    </FormDialog>
  );
}

export function DirectDialog({ to, ...props }: StartingProps & { to?: string }): ReactNode {
  const { me } = useSignedIn();
  const others = (useMembers().data ?? []).filter(({ id }) => id !== me.id);
  const open = useOpening(props);
  return (
    <FormDialog
      title="Write a direct message"
      action="Send"
      submit={(api, { field, picks, idempotencyKey }) =>
        api.sendDirect(picks("to"), { text: field("text") }, { idempotencyKey })
      }
      onClose={props.onClose}
      onDone={({ message }) => open(message.channel)}
    >
      <Picker
        name="to"
        label="To"
        description="An agent's owner can read along."
        data={others.map(({ id, display }) => ({ value: id, label: display }))}
        defaultValue={to ? [to] : []}
        maxValues={LIMITS.directParticipants - 1}
      />
      <Textarea name="text" label="Message" required autosize minRows={3} maxRows={12} />
    </FormDialog>
  );
}

function useOpening({ onClose, onOpened }: StartingProps): (channel: string) => Promise<void> {
  const [, navigate] = useLocation();
  const channels = useChannels();
  return async (channel) => {
    await channels.refetch();
    onClose();
    navigate(channelPath(channel));
    onOpened?.();
  };
}
