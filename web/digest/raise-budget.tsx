import { Button, TextInput } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import type { ReactNode } from "react";
import type { TurnFailure } from "../../domain/hosted/failures.js";
import { useMembers } from "../live/queries.js";
import { mayManage, useSignedIn } from "../session/context.js";
import type { PageClient } from "../session/page-client.js";
import { type Form, FormDialog } from "../ui/dialog.js";

/** For whoever may raise the budget that a hosted agent ran out of. It then answers by itself. */
export function RaiseBudget({ agent: name, cause, tokens = 0 }: TurnFailure & { agent: string }): ReactNode {
  const signedIn = useSignedIn();
  const agent = useMembers().data?.find((member) => member.name === name);
  const [asking, ask] = useDisclosure();
  const isOwn = cause === "agent_budget";
  if (!agent || !(isOwn ? mayManage(signedIn, agent) : signedIn.isAdmin)) return null;

  async function raise(api: PageClient, { field }: Form): Promise<void> {
    const change = { dailyTokenBudget: Number(field("budget")) };
    await (isOwn ? api.updateAgent(name, { hosted: change }) : api.updateWorkspace(change));
  }

  return (
    <>
      <Button onClick={ask.open}>Raise the budget</Button>
      {asking && (
        <FormDialog
          title={`The daily budget of ${isOwn ? agent.display : "all hosted agents"}`}
          action="Raise"
          outcome="You raised the budget."
          submit={raise}
          onClose={ask.close}
        >
          <TextInput
            name="budget"
            label="Tokens a day"
            description={`It was ${tokens.toLocaleString()}.`}
            type="number"
            min={tokens + 1}
            required
            data-autofocus
          />
        </FormDialog>
      )}
    </>
  );
}
