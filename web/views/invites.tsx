import { Badge, Button, NativeSelect, Stack, Text } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import { Mail } from "lucide-react";
import { type ReactNode, useState } from "react";
import { ROLES, type Role, ranksAtLeast } from "../../domain/roles.js";
import type { IssuedCode } from "../../domain/schemas/access.js";
import { useChange, usePages } from "../live/queries.js";
import { useSignedIn } from "../session/context.js";
import { Section } from "../shell/page.js";
import { Command } from "../ui/command.js";
import { Dialog, FormDialog } from "../ui/dialog.js";
import { relative } from "../ui/format.js";
import { PagedList } from "../ui/states.js";

const LIFETIMES = [
  { value: "168", label: "7 days" },
  { value: "24", label: "1 day" },
  { value: "1", label: "1 hour" },
];

export function Invites(): ReactNode {
  const query = usePages(["invites"], (api, page) => api.invites(page));
  const revoke = useChange((api, id: string) => api.revokeInvite(id));
  return (
    <Section title="Invites">
      <PagedList query={query} empty={<span className="muted">Nobody has been invited yet.</span>}>
        {({ id, role, state, createdBy, createdAt, expiresAt }) => (
          <div className="row">
            <Mail />
            <div className="grow">
              <Text size="sm">
                For one {role} <Badge color={state === "open" ? "teal" : "gray"}>{state}</Badge>
              </Text>
              <div className="muted">
                Made by {createdBy} {relative(createdAt)}
                {state === "open" && ` · ends ${relative(expiresAt)}`}
              </div>
            </div>
            {state === "open" && (
              <Button variant="default" onClick={() => revoke.mutate(id)}>
                Revoke
              </Button>
            )}
          </div>
        )}
      </PagedList>
    </Section>
  );
}

export function InviteButton(): ReactNode {
  const { me } = useSignedIn();
  const [asking, ask] = useDisclosure();
  const [issued, setIssued] = useState<IssuedCode>();
  return (
    <>
      <Button onClick={ask.open}>Invite someone</Button>
      {asking && (
        <FormDialog
          title="Invite someone"
          action="Make the link"
          submit={(api, field) =>
            api.createInvite({ role: field("role") as Role, expiresInHours: Number(field("hours")) })
          }
          onClose={ask.close}
          onDone={(invite) => {
            ask.close();
            setIssued(invite);
          }}
        >
          <NativeSelect
            name="role"
            label="Role"
            data={ROLES.filter((role) => role !== "guest" && ranksAtLeast(me.role, role))}
          />
          <NativeSelect name="hours" label="Good for" data={LIFETIMES} />
        </FormDialog>
      )}
      {issued && (
        <Dialog title="Send this link to one person" size="lg" onClose={() => setIssued(undefined)}>
          <Stack gap="sm">
            <Command text={issued.url} />
            <span className="muted">It works once, ends {relative(issued.expiresAt)}, and is not shown again.</span>
          </Stack>
        </Dialog>
      )}
    </>
  );
}
