import { Button, NativeSelect, Text } from "@mantine/core";
import { KeyRound, ShieldCheck } from "lucide-react";
import { type ReactNode, useState } from "react";
import { allPages } from "../../client/calls.js";
import type { Account } from "../../domain/schemas/accounts.js";
import type { Participant } from "../../domain/schemas/participants.js";
import { useMembers, useRead } from "../live/queries.js";
import { queryClient, SESSIONS } from "../live/query-client.js";
import { CompanyButton } from "../session/company.js";
import { useSignedIn } from "../session/context.js";
import { Section } from "../shell/page.js";
import { FormDialog } from "../ui/dialog.js";
import { counted, relative, revealed } from "../ui/format.js";

const HOURS = [12, 24, 24 * 7, 24 * 30];

/** Completes "every …". */
function span(hours: number): string {
  return (hours % 24 ? counted(hours, "hour") : counted(hours / 24, "day")).replace(/^1 /, "");
}

/** By person. Only an admin sees those of others. */
export function useAccounts(): Map<string, Account> {
  const { data = [] } = useRead(["accounts"], (api) => allPages((page) => api.accounts(page)));
  return new Map(data.map((account) => [account.participantId, account]));
}

export function CompanyAccount(): ReactNode {
  const { me, workspace } = useSignedIn();
  const { data: own } = useRead(["sign-in"], (api) => api.ownSignIn());
  const [dialog, setDialog] = useState<"unlink" | "require">();
  const close = (): void => setDialog(undefined);
  const hours = workspace.companySignInHours;
  if (!own || (own.issuer === null && hours === null)) return null;
  const { account, endsAt } = own;

  return (
    <Section title="Company sign-in">
      <div className="card rows">
        <div className="row">
          <KeyRound />
          <div className="grow">
            <Text size="sm">
              {account
                ? `Your company account is linked${account.email ? `: ${revealed(account.email)}` : "."}`
                : "Link your company account, and it signs you in on any browser or machine."}
            </Text>
            {endsAt && <div className="muted">This browser's sign-in ends {relative(endsAt)}.</div>}
            {!account && (
              <CompanyButton mt="xs" errand={{ link: true, workspaceId: workspace.id, next: location.pathname }}>
                Link your account
              </CompanyButton>
            )}
          </div>
          {account && hours === null && (
            <Button variant="default" onClick={() => setDialog("unlink")}>
              Unlink
            </Button>
          )}
        </div>
        <div className="row">
          <ShieldCheck />
          <Text size="sm" className="grow">
            {hours === null ? "It is optional in this workspace." : `It is required, every ${span(hours)}.`}
          </Text>
          {me.role === "owner" && (
            <Button variant="default" onClick={() => setDialog("require")}>
              Change
            </Button>
          )}
        </div>
      </div>
      {dialog === "unlink" && <UnlinkDialog person={me} onClose={close} />}
      {dialog === "require" && <RequireDialog onClose={close} />}
    </Section>
  );
}

export function UnlinkDialog({ person, onClose }: { person: Participant; onClose(): void }): ReactNode {
  const whose = person.id === useSignedIn().me.id ? "your" : `${person.name}'s`;
  return (
    <FormDialog
      title={`Unlink ${whose} company account?`}
      action="Unlink"
      danger
      submit={(api) => api.unlinkAccount(person.id)}
      onClose={onClose}
    >
      It will sign nobody in here. Browsers and machines that are signed in stay so.
    </FormDialog>
  );
}

function RequireDialog({ onClose }: { onClose(): void }): ReactNode {
  const now = useSignedIn().workspace.companySignInHours;
  const accounts = useAccounts();
  const unlinked = (useMembers().data ?? []).filter(({ id, kind }) => kind === "person" && !accounts.has(id));
  const choices = [...new Set([...HOURS, ...(now ? [now] : [])])].sort((a, b) => a - b);
  return (
    <FormDialog
      title="Require company sign-in?"
      action="Save"
      submit={async (api, { field }) => {
        await api.updateWorkspace({ companySignInHours: Number(field("hours")) || null });
        await queryClient.invalidateQueries({ queryKey: SESSIONS });
      }}
      onClose={onClose}
    >
      <NativeSelect
        name="hours"
        label="People sign in"
        description="Their sessions and tokens end after this time. Agents keep theirs."
        defaultValue={now ?? ""}
        data={[
          { value: "", label: "As they like" },
          ...choices.map((hours) => ({ value: `${hours}`, label: `With their company account, every ${span(hours)}` })),
        ]}
        data-autofocus
      />
      {unlinked.length > 0 &&
        `These people would have to link an account within that time: ${unlinked.map(({ name }) => name).join(", ")}.`}
    </FormDialog>
  );
}
