import { Checkbox, Group, NativeSelect, Textarea, TextInput } from "@mantine/core";
import { type ReactNode, useState } from "react";
import { allPages } from "../../client/calls.js";
import { LIMITS } from "../../domain/limits.js";
import type { Receipt } from "../../domain/schemas/messages.js";
import type { Member } from "../../domain/schemas/participants.js";
import type { Task } from "../../domain/schemas/tasks.js";
import { useChannels, useRead } from "../live/queries.js";
import { describeOutcome } from "../messages/outcome.js";
import { joiningIfNeeded } from "../messages/sending.js";
import { useSignedIn } from "../session/context.js";
import { FormDialog } from "../ui/dialog.js";
import { counted, revealed } from "../ui/format.js";
import { channelOption, Picker } from "../ui/picker.js";
import { toast } from "../ui/toast.js";

interface MakingProps {
  channel?: string;
  onClose(): void;
}

export function NewTaskDialog({ tasks, onClose, ...props }: MakingProps & { tasks: Task[] }): ReactNode {
  const { channel, members, select } = useChannelChoice(props.channel);
  const unfinished = tasks.filter(({ state }) => state !== "done" && state !== "cancelled").toReversed();
  return (
    <FormDialog
      title="New task"
      action="Create"
      submit={(api, { field, picks, idempotencyKey }) =>
        joiningIfNeeded(api, channel, () =>
          api.createTask(
            channel,
            {
              text: field("text"),
              assignee: field("assignee") || undefined,
              dependsOn: picks("after"),
              paths: field("paths")
                .split("\n")
                .map((line) => line.trim())
                .filter(Boolean),
              dueAt: field("due") ? new Date(field("due")).toISOString() : undefined,
              urgent: field("urgent") !== "",
            },
            { idempotencyKey },
          ),
        )
      }
      onDone={reporting(onClose)}
      onClose={onClose}
    >
      <Textarea
        name="text"
        label="What to do"
        description="The first line is its title."
        required
        autosize
        minRows={3}
        maxRows={12}
        data-autofocus
      />
      <Group grow align="start">
        {select}
        <NativeSelect name="assignee" label="For" data={[{ value: "", label: "Anyone" }, ...members.map(asOption)]} />
      </Group>
      <Picker
        name="after"
        label="Waits for"
        data={unfinished.map(({ id, title }) => ({ value: id, label: revealed(title) }))}
        maxValues={LIMITS.taskDependencies}
      />
      <Textarea
        name="paths"
        label="Files it will change"
        description="Patterns such as src/billing/**, by lines or commas. Tasks that overlap take turns."
        autosize
      />
      <TextInput name="due" label="Due" type="datetime-local" />
      <Checkbox name="urgent" label="Urgent" />
    </FormDialog>
  );
}

export function NewGrantDialog({ onClose, ...props }: MakingProps): ReactNode {
  const { isAdmin, workspace } = useSignedIn();
  const { channel, members, select } = useChannelChoice(props.channel);
  const agents = members.filter(({ kind }) => kind === "agent");
  return (
    <FormDialog
      title="Give a grant"
      action="Give"
      submit={(api, { field, idempotencyKey }) => {
        const [tasks, hours] = [Number(field("tasks")), Number(field("hours"))];
        const text =
          field("text").trim() || `You may create ${counted(tasks, "task")} here within ${counted(hours, "hour")}.`;
        const loopCap = Number(field("cap")) || undefined;
        const grant = { to: field("to"), tasks, hours, text, loopCap };
        return joiningIfNeeded(api, channel, () => api.createGrant(channel, grant, { idempotencyKey }));
      }}
      onDone={reporting(onClose)}
      onClose={onClose}
    >
      A grant lets an agent hand out so many tasks without being stopped by the loop cap.
      <Group grow align="start">
        {select}
        <NativeSelect
          name="to"
          label="Agent"
          required
          data={agents.map(asOption)}
          description={agents.length === 0 && "None has joined."}
          inputWrapperOrder={["label", "input", "description"]}
        />
      </Group>
      <Group grow>
        <TextInput
          name="tasks"
          label="Tasks"
          type="number"
          min={1}
          max={LIMITS.grantTasks}
          defaultValue={40}
          required
        />
        <TextInput
          name="hours"
          label="Hours"
          type="number"
          min={1}
          max={LIMITS.grantHours}
          defaultValue={12}
          required
        />
        {isAdmin && (
          <TextInput name="cap" label="Hops a task" type="number" min={1} placeholder={String(workspace.loopCap)} />
        )}
      </Group>
      <Textarea name="text" label="What it is for" autosize minRows={2} maxRows={12} />
    </FormDialog>
  );
}

/** One of the channels that the person can write in or join, and who is in it. No other stands in for `preferred`. */
function useChannelChoice(preferred?: string): { channel: string; members: Member[]; select: ReactNode } {
  const writable = (useChannels().data ?? []).filter((one) => (one.joined || !one.private) && !one.archived);
  const [chosen, setChosen] = useState(preferred);
  const found = writable.find(({ name, joined }) => (chosen === undefined ? joined : name === chosen));
  const channel = found?.name ?? "";
  const members = useRead(["members", channel], (api) => allPages((page) => api.channelMembers(channel, page)), {
    enabled: channel !== "",
  });
  const select = (
    <NativeSelect
      label="Channel"
      required
      description={found?.joined === false && "You join it with this."}
      inputWrapperOrder={["label", "input", "description"]}
      data={[...(found ? [] : [{ value: "", label: "Choose one" }]), ...writable.map(channelOption)]}
      value={channel}
      onChange={({ currentTarget }) => setChosen(currentTarget.value)}
    />
  );
  return { channel, members: members.data ?? [], select };
}

function asOption({ id, display }: Member): { value: string; label: string } {
  return { value: id, label: display };
}

function reporting(onClose: () => void): (receipt: Receipt) => void {
  return (receipt) => {
    if (receipt.redactions.length + receipt.notReached.length > 0) toast(describeOutcome(receipt));
    onClose();
  };
}
