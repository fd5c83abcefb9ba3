import { Badge, Menu, NativeSelect, TextInput } from "@mantine/core";
import { type ReactNode, useState } from "react";
import { ROLES, type Role, ranksAtLeast } from "../../domain/roles.js";
import type { Member } from "../../domain/schemas/participants.js";
import { useMembers } from "../live/queries.js";
import { queryClient, SESSIONS } from "../live/query-client.js";
import { useSignedIn } from "../session/context.js";
import { Page, Section } from "../shell/page.js";
import { FormDialog } from "../ui/dialog.js";
import { counted } from "../ui/format.js";
import { MoreMenu } from "../ui/more-menu.js";
import { Loaded } from "../ui/states.js";
import { InviteButton, Invites } from "./invites.js";
import { RosterRow } from "./roster-row.js";

export function Members(): ReactNode {
  const { isAdmin } = useSignedIn();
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
                    badges={<Badge color={person.role === "member" ? "gray" : undefined}>{person.role}</Badge>}
                    facts={[counted(all.filter(({ owner }) => owner === person.name).length, "agent")]}
                  >
                    <PersonActions person={person} />
                  </RosterRow>
                ))}
            </div>
          )}
        </Loaded>
      </Section>
      {isAdmin && <Invites />}
    </Page>
  );
}

function PersonActions({ person: { id, name, role = "member" } }: { person: Member }): ReactNode {
  const { me, isAdmin } = useSignedIn();
  const [dialog, setDialog] = useState<"change" | "remove">();
  const isMe = id === me.id;
  if (!isMe && !(isAdmin && ranksAtLeast(me.role, role))) return null;

  function close(): void {
    setDialog(undefined);
    if (isMe) void queryClient.invalidateQueries({ queryKey: SESSIONS });
  }

  return (
    <>
      <MoreMenu label={`More about ${name}`}>
        <Menu.Item onClick={() => setDialog("change")}>{isAdmin ? "Change handle or role" : "Change handle"}</Menu.Item>
        <Menu.Item c="var(--danger)" onClick={() => setDialog("remove")}>
          {isMe ? "Leave the workspace" : "Remove"}
        </Menu.Item>
      </MoreMenu>
      {dialog === "change" && (
        <FormDialog
          title={`Change ${name}`}
          action="Save"
          submit={(api, field) => api.updatePerson(id, { name: field("name"), role: (field("role") || role) as Role })}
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
