import { Textarea, TextInput } from "@mantine/core";
import type { ReactNode } from "react";
import type { HostedSettings } from "../../domain/schemas/hosted.js";
import type { Participant } from "../../domain/schemas/participants.js";
import { useChannels, useRead } from "../live/queries.js";
import type { PageClient } from "../session/page-client.js";
import { type Form, FormDialog } from "../ui/dialog.js";
import { channelOption, Picker } from "../ui/picker.js";
import { Loaded } from "../ui/states.js";
import { toast } from "../ui/toast.js";

export function NewHostedDialog({ onClose }: { onClose(): void }): ReactNode {
  const channels = (useChannels().data ?? []).filter(({ joined, direct, archived }) => joined && !direct && !archived);

  async function create(api: PageClient, { field, picks, idempotencyKey }: Form): Promise<void> {
    const { participant } = await api.registerAgent({
      // Registering the same machine again finds the same agent, so a second try makes no second one.
      machine: `hosted/${Number.parseInt(idempotencyKey.slice(0, 8), 16)}`,
      name: field("name"),
      channels: picks("channels"),
      hosted: {
        instructions: field("instructions"),
        model: field("model").trim() || null,
        dailyTokenBudget: field("budget") ? Number(field("budget")) : undefined,
      },
    });
    await reportRedactions(api, participant.id);
  }

  return (
    <FormDialog title="Host an agent" action="Create" submit={create} onClose={onClose}>
      The server runs it, and it answers when it is mentioned.
      <TextInput name="name" label="Name" required data-autofocus autoCapitalize="none" />
      <Picker
        name="channels"
        label="Channels"
        data={channels.map(channelOption)}
        defaultValue={channels
          .filter((one) => !one.private)
          .slice(0, 1)
          .map(({ name }) => name)}
      />
      <Fields />
    </FormDialog>
  );
}

export function HostedSettingsDialog({ agent, onClose }: { agent: Participant; onClose(): void }): ReactNode {
  const query = useRead(["hosted", agent.id], (api) => api.hostedSettings(agent.id), { gcTime: 0 });

  async function save(api: PageClient, { edited }: Form): Promise<void> {
    const [instructions, model, budget] = [edited("instructions"), edited("model"), edited("budget")];
    const hosted = {
      instructions,
      model: model === undefined ? undefined : model.trim() || null,
      dailyTokenBudget: budget ? Number(budget) : undefined,
    };
    await api.updateAgent(agent.id, { hosted });
    if (instructions !== undefined) await reportRedactions(api, agent.id);
  }

  return (
    <FormDialog title={`Settings of ${agent.display}`} action="Save" submit={save} onClose={onClose}>
      <Loaded query={query}>{(settings) => <Fields {...settings} />}</Loaded>
    </FormDialog>
  );
}

function Fields({ instructions, model, dailyTokenBudget }: Partial<HostedSettings>): ReactNode {
  return (
    <>
      <Textarea
        name="instructions"
        label="Instructions"
        defaultValue={instructions}
        required
        autosize
        minRows={4}
        maxRows={14}
      />
      <TextInput name="model" label="Model" defaultValue={model ?? ""} placeholder="The server's default" />
      <TextInput
        name="budget"
        label="Tokens a day"
        type="number"
        min={0}
        defaultValue={dailyTokenBudget}
        placeholder="The server's default"
        required={dailyTokenBudget !== undefined}
      />
    </>
  );
}

async function reportRedactions(api: PageClient, agentId: string): Promise<void> {
  const { redactions } = await api.hostedSettings(agentId);
  if (redactions.length > 0) toast(`Saved with secrets redacted (${redactions.map(({ kind }) => kind).join(", ")}).`);
}
