import { Badge, Button, NativeSelect, Stack, Text, TextInput } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import { Mail } from "lucide-react";
import { type ReactNode, useState } from "react";
import { ROLES, type Role, ranksAtLeast } from "../../domain/roles.js";
import type { Invite, IssuedCode } from "../../domain/schemas/access.js";
import { useChange, useChannels, usePages } from "../live/queries.js";
import { useHasProvider } from "../session/company.js";
import { useSignedIn } from "../session/context.js";
import { Section } from "../shell/page.js";
import { Command } from "../ui/command.js";
import { Dialog, FormDialog } from "../ui/dialog.js";
import { moment, relative, revealed } from "../ui/format.js";
import { channelOption, Picker } from "../ui/picker.js";
import { isClosedToMe, usePlaceNames } from "../ui/place.js";
import { PagedList } from "../ui/states.js";
import { Controls, SteadyRow } from "../ui/steady.js";

const LIFETIMES = [
  { value: "168", label: "7 days" },
  { value: "24", label: "1 day" },
  { value: "1", label: "1 hour" },
];

export function Invites(): ReactNode {
  const query = usePages(["invites"], (api, page) => api.invites(page));
  return (
    <Section title="Invites">
      <PagedList query={query} empty={<span className="muted">Nobody has been invited yet.</span>}>
        {(invite) => (
          <SteadyRow>
            <InviteRow {...invite} />
          </SteadyRow>
        )}
      </PagedList>
    </Section>
  );
}

function InviteRow({ id, role, state, label, email, channels, createdBy, createdAt, expiresAt }: Invite): ReactNode {
  const revoke = useChange((api) => api.revokeInvite(id), { outcome: "Revoked" });
  const placeOf = usePlaceNames();
  return (
    <div className="row">
      <Mail />
      <div className="grow">
        <Text size="sm">
          {label ? `${revealed(label)}, as ${role}` : `For one ${role}`}
          {channels.length > 0 && ` in ${channels.map(placeOf).join(", ")}`}{" "}
          <Badge color={state === "open" ? "teal" : "gray"}>{state}</Badge>
        </Text>
        <div className="muted">
          Made by {createdBy} on {moment(createdAt)}
          {email && ` · only for ${revealed(email)}`}
          {state === "open" && ` · ends ${relative(expiresAt)}`}
        </div>
      </div>
      <Controls>
        {state === "open" && (
          <Button variant="default" loading={revoke.isPending} onClick={() => revoke.mutate()}>
            Revoke
          </Button>
        )}
      </Controls>
    </div>
  );
}

export function InviteButton(): ReactNode {
  const [asking, ask] = useDisclosure();
  const [issued, setIssued] = useState<IssuedCode>();
  return (
    <>
      <Button onClick={ask.open}>Invite someone</Button>
      {asking && (
        <InviteDialog
          onClose={ask.close}
          onDone={(invite) => {
            ask.close();
            setIssued(invite);
          }}
        />
      )}
      {issued && <LinkDialog title="Send this link to one person" link={issued} onClose={() => setIssued(undefined)} />}
    </>
  );
}

function InviteDialog(props: { onClose(): void; onDone(invite: IssuedCode): void }): ReactNode {
  const { me } = useSignedIn();
  const hasProvider = useHasProvider();
  const [role, setRole] = useState<Role>("member");
  const channels = (useChannels().data ?? []).filter((one) => !one.direct && !one.archived && !isClosedToMe(one));
  return (
    <FormDialog
      title="Invite someone"
      action="Make the link"
      submit={(api, { field, picks }) =>
        api.createInvite({
          role,
          label: field("label").trim() || undefined,
          email: field("email").trim() || undefined,
          channels: picks("channels"),
          expiresInHours: Number(field("hours")),
        })
      }
      {...props}
    >
      <TextInput name="label" label="Whom it is for" description="To tell it from other invites." data-autofocus />
      {hasProvider && (
        <TextInput name="email" label="Their company address" description="If given, no other account can accept." />
      )}
      <NativeSelect
        label="Role"
        data={ROLES.filter((given) => ranksAtLeast(me.role, given))}
        value={role}
        onChange={({ currentTarget }) => setRole(currentTarget.value as Role)}
      />
      <Picker
        name="channels"
        label="Channels"
        description={role === "guest" ? "A guest sees only these, and the people in them." : "They join these."}
        data={channels.map(channelOption)}
      />
      <NativeSelect name="hours" label="Good for" data={LIFETIMES} />
    </FormDialog>
  );
}

/** The link is shown this once, so a stray click does not close it. */
export function LinkDialog({ title, link, onClose }: { title: string; link: IssuedCode; onClose(): void }): ReactNode {
  const isLocal = /^(localhost|127(\.\d+){3}|\[::1\])$/.test(new URL(link.url).hostname);
  return (
    <Dialog title={title} size="lg" closeOnClickOutside={false} onClose={onClose}>
      <Stack gap="sm">
        <Command text={link.url} />
        <span className="muted">It works once, ends {relative(link.expiresAt)}, and is not shown again.</span>
        {isLocal && (
          <div className="strip" data-warning role="alert">
            <span>
              This address works only on the server's own machine. For other machines, whoever runs the server sets{" "}
              <code>CONSTELLATION_HOST</code> and <code>CONSTELLATION_PUBLIC_URL</code>.
            </span>
          </div>
        )}
      </Stack>
    </Dialog>
  );
}
