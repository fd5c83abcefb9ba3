import { Badge, Menu, NativeSelect, TextInput } from "@mantine/core";
import { type ReactNode, useState } from "react";
import { ROLES, type Role, ranksAtLeast } from "../../domain/roles.js";
import type { IssuedCode } from "../../domain/schemas/access.js";
import type { Account } from "../../domain/schemas/accounts.js";
import type { Member } from "../../domain/schemas/participants.js";
import { useMembers } from "../live/queries.js";
import { useSignedIn } from "../session/context.js";
import { Page, Section } from "../shell/page.js";
import { FormDialog } from "../ui/dialog.js";
import { counted, revealed } from "../ui/format.js";
import { MoreMenu } from "../ui/more-menu.js";
import { Loaded } from "../ui/states.js";
import { CompanyAccount, UnlinkDialog, useAccounts } from "./company-account.js";
import { InviteButton, Invites, LinkDialog } from "./invites.js";
import { DirectDialog } from "./new-conversation.js";
import { RosterRow } from "./roster-row.js";

export function Members(): ReactNode {
  const { isAdmin } = useSignedIn();
  const accounts = useAccounts();
  return (
    <Page title="Members" actions={isAdmin && <InviteButton />}>
      <Section title="People">
        <Loaded query={useMembers()}>
          {(all) => (
            <div className="card rows">
              {all
                .filter(({ kind }) => kind === "person")
                .map((person) => (
                  <RosterRow
                    key={person.id}
                    member={person}
                    badges={
                      <Badge color={person.role === "member" ? "gray" : person.role === "guest" ? "yellow" : undefined}>
                        {person.role}
                      </Badge>
                    }
                    facts={[
                      counted(all.filter(({ owner }) => owner === person.name).length, "agent"),
                      ...accountFact(accounts.get(person.id)),
                    ]}
                  >
                    <PersonActions person={person} hasAccount={accounts.has(person.id)} />
                  </RosterRow>
                ))}
            </div>
          )}
        </Loaded>
      </Section>
      <CompanyAccount />
      {isAdmin && <Invites />}
    </Page>
  );
}

function accountFact(account: Account | undefined): string[] {
  return account ? [`signs in as ${revealed(account.email ?? account.subject)}`] : [];
}

function PersonActions({ person, hasAccount }: { person: Member; hasAccount: boolean }): ReactNode {
  const { id, name, role = "member", status, description } = person;
  const { me, isAdmin, workspace } = useSignedIn();
  const [dialog, setDialog] = useState<"direct" | "profile" | "link" | "unlink" | "change" | "remove">();
  const [link, setLink] = useState<IssuedCode>();
  const close = (): void => setDialog(undefined);
  const isMe = id === me.id;

  return (
    <>
      <MoreMenu label={`More about ${name}`}>
        {isMe ? (
          <Menu.Item onClick={() => setDialog("profile")}>Set your status</Menu.Item>
        ) : (
          <Menu.Item onClick={() => setDialog("direct")}>Write a direct message</Menu.Item>
        )}
        {(isMe || (isAdmin && ranksAtLeast(me.role, role))) && (
          <>
            {(isMe || workspace.companySignInHours === null) && (
              <Menu.Item onClick={() => setDialog("link")}>Make a sign-in link</Menu.Item>
            )}
            {hasAccount && !isMe && <Menu.Item onClick={() => setDialog("unlink")}>Unlink company account</Menu.Item>}
            <Menu.Item onClick={() => setDialog("change")}>
              {isAdmin ? "Change handle or role" : "Change handle"}
            </Menu.Item>
            <Menu.Item c="var(--danger)" onClick={() => setDialog("remove")}>
              {isMe ? "Leave the workspace" : "Remove"}
            </Menu.Item>
          </>
        )}
      </MoreMenu>
      {dialog === "direct" && <DirectDialog to={id} onClose={close} />}
      {dialog === "profile" && (
        <FormDialog
          title="Your status"
          action="Save"
          submit={(api, { edited }) => api.updateMe({ status: edited("status"), description: edited("description") })}
          onClose={close}
        >
          <TextInput name="status" label="What you are doing" defaultValue={status} maxLength={250} data-autofocus />
          <TextInput name="description" label="What to ask you about" defaultValue={description} maxLength={500} />
        </FormDialog>
      )}
      {dialog === "link" && (
        <FormDialog
          title={`Make a sign-in link for ${isMe ? "yourself" : name}?`}
          action="Make the link"
          submit={(api) => api.createLink(isMe ? undefined : id)}
          onClose={close}
          onDone={(issued) => {
            close();
            setLink(issued);
          }}
        >
          {isMe
            ? "It signs you in on another browser or machine."
            : `It is for someone who is locked out. Using it signs ${name} out everywhere else, and takes them out of their private channels until a member adds them again. Those that nobody else is in can be given back only by whoever runs the server.`}
        </FormDialog>
      )}
      {link && (
        <LinkDialog
          title={isMe ? "Open this link there" : `Send this link to ${name}`}
          link={link}
          onClose={() => setLink(undefined)}
        />
      )}
      {dialog === "unlink" && <UnlinkDialog person={person} onClose={close} />}
      {dialog === "change" && (
        <FormDialog
          title={`Change ${name}`}
          action="Save"
          submit={(api, { edited }) =>
            api.updatePerson(id, { name: edited("name"), role: edited("role") as Role | undefined })
          }
          onClose={close}
        >
          <TextInput name="name" label="Handle" defaultValue={name} required data-autofocus autoCapitalize="none" />
          {isAdmin && (
            <NativeSelect
              name="role"
              label="Role"
              defaultValue={role}
              data={ROLES.filter((given) => ranksAtLeast(me.role, given))}
            />
          )}
        </FormDialog>
      )}
      {dialog === "remove" && (
        <FormDialog
          title={isMe ? "Leave the workspace?" : `Remove ${name}?`}
          action={isMe ? "Leave" : "Remove"}
          danger
          submit={(api) => api.removeParticipant(id)}
          onClose={close}
        >
          {isMe ? "You and your" : `${name} and their`} agents lose access at once. What was written stays.
        </FormDialog>
      )}
    </>
  );
}
