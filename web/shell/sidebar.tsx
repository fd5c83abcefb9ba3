import { ActionIcon, Badge, Divider, Group, TextInput, VisuallyHidden } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import { type LucideIcon, Plus } from "lucide-react";
import type { ReactNode } from "react";
import { Link, useLocation } from "wouter";
import { useChannels } from "../live/queries.js";
import { useNeeds } from "../live/use-needs.js";
import { useSignedIn } from "../session/context.js";
import { FormDialog } from "../ui/dialog.js";
import { listed } from "../ui/place.js";
import { Loaded } from "../ui/states.js";
import { AccountMenu, WorkspaceMenu } from "./menus.js";
import { channelPath } from "./paths.js";
import { PLACES } from "./places.js";

export function Sidebar({ onNavigate, onShortcuts }: { onNavigate(): void; onShortcuts(): void }): ReactNode {
  const [, navigate] = useLocation();
  const { me } = useSignedIn();
  const channels = useChannels();
  const needs = useNeeds().data?.count;
  const [creating, create] = useDisclosure();
  const places = (daily: boolean): ReactNode =>
    PLACES.filter((place) => place.daily === daily).map((place) => (
      <Item key={place.path} {...place} count={place.path === "/" ? needs : 0} pressing onNavigate={onNavigate} />
    ));

  return (
    <nav className="sidebar" aria-label="Workspace">
      <WorkspaceMenu />
      {places(true)}
      <Group justify="space-between" pl={10} pr={4} mt="sm">
        <h2>Channels</h2>
        {me.role !== "guest" && (
          <ActionIcon aria-label="Create a channel" onClick={create.open}>
            <Plus />
          </ActionIcon>
        )}
      </Group>
      <div className="channels">
        <Loaded query={channels}>
          {(all) =>
            all
              .toSorted(
                (a, b) =>
                  Number(a.archived) - Number(b.archived) ||
                  Number(b.joined) - Number(a.joined) ||
                  a.name.localeCompare(b.name),
              )
              .map((channel) => (
                <Item
                  key={channel.id}
                  path={channelPath(channel.name)}
                  {...listed(channel)}
                  count={channel.pending}
                  quiet={!channel.joined}
                  onNavigate={onNavigate}
                />
              ))
          }
        </Loaded>
      </div>
      {places(false)}
      <Divider my={4} color="var(--line)" />
      <AccountMenu onShortcuts={onShortcuts} />
      {creating && (
        <FormDialog
          title="Create a channel"
          action="Create"
          submit={(api, field) => api.createChannel({ name: field("name"), topic: field("topic") || undefined })}
          onClose={create.close}
          onDone={async ({ name }) => {
            await channels.refetch();
            create.close();
            navigate(channelPath(name));
            onNavigate();
          }}
        >
          <TextInput name="name" label="Name" required data-autofocus autoCapitalize="none" />
          <TextInput name="topic" label="Topic" />
        </FormDialog>
      )}
    </nav>
  );
}

interface ItemProps {
  path: string;
  label: string;
  icon: LucideIcon;
  note?: string;
  count?: number;
  pressing?: boolean;
  quiet?: boolean;
  onNavigate(): void;
}

function Item({ path, label, icon: Icon, note, count = 0, pressing, quiet, onNavigate }: ItemProps): ReactNode {
  const [location] = useLocation();
  const current = `${location}/`.startsWith(`${decodeURI(path)}/`);
  return (
    <Link
      href={path}
      className="nav-item"
      aria-current={current ? "page" : undefined}
      data-strong={count > 0 || undefined}
      data-quiet={quiet || undefined}
      onClick={onNavigate}
    >
      <Icon />
      <span className="grow clip">{label}</span>
      {note && <VisuallyHidden>{note}</VisuallyHidden>}
      {quiet && <VisuallyHidden>not joined</VisuallyHidden>}
      {count > 0 && (
        <Badge variant="filled" color={pressing ? "red" : "indigo"} radius="xl" px={6}>
          {count > 999 ? "999+" : count}
          <VisuallyHidden> {pressing ? "waiting" : "unread"}</VisuallyHidden>
        </Badge>
      )}
    </Link>
  );
}
