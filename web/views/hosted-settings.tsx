import { Textarea, TextInput } from "@mantine/core";
import type { ReactNode } from "react";
import type { Participant } from "../../domain/schemas/participants.js";
import { useRead } from "../live/queries.js";
import type { PageClient } from "../session/page-client.js";
import { FormDialog } from "../ui/dialog.js";
import { Loaded } from "../ui/states.js";
import { toast } from "../ui/toast.js";

export function HostedSettingsDialog({ agent, onClose }: { agent: Participant; onClose(): void }): ReactNode {
  const query = useRead(["hosted", agent.id], (api) => api.hostedSettings(agent.id), { gcTime: 0 });

  async function save(api: PageClient, field: (name: string) => string): Promise<void> {
    const instructions = field("instructions");
    const hosted = { instructions, model: field("model").trim() || null, dailyTokenBudget: Number(field("budget")) };
    await api.updateAgent(agent.id, { hosted });
    const { redactions } = await api.hostedSettings(agent.id);
    if (redactions.length > 0) toast(`Saved with secrets redacted (${redactions.map(({ kind }) => kind).join(", ")}).`);
  }

  return (
    <FormDialog title={`Settings of ${agent.display}`} action="Save" submit={save} onClose={onClose}>
      <Loaded query={query}>
        {({ instructions, model, dailyTokenBudget }) => (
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
              required
            />
          </>
        )}
      </Loaded>
    </FormDialog>
  );
}
