import { ActionIcon, Badge, Divider, Group, VisuallyHidden } from "@mantine/core";
import { type LucideIcon, Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Link, useLocation } from "wouter";
import type { Channel } from "../../domain/schemas/channels.js";
import { useChannels } from "../live/queries.js";
import { useNeeds } from "../live/use-digest.js";
import { useSignedIn } from "../session/context.js";
import { listed } from "../ui/place.js";
import { Loaded } from "../ui/states.js";
import { DirectDialog, NewChannelDialog } from "../views/new-conversation.js";
import { AccountMenu, WorkspaceMenu } from "./menus.js";
import { channelPath } from "./paths.js";
import { PLACES } from "./places.js";

export function Sidebar({ onNavigate, onShortcuts }: { onNavigate(): void; onShortcuts(): void }): ReactNode {
  const { me } = useSignedIn();
  const channels = useChannels();
  const needs = useNeeds().data;
  const [dialog, setDialog] = useState<"channel" | "direct">();
  const starting = { onClose: () => setDialog(undefined), onOpened: onNavigate };
  const heading = (title: string, action: string | false, opens: typeof dialog): ReactNode => (
    <Group justify="space-between" pl={10} pr={4} mt="sm" mih={28}>
      <h2>{title}</h2>
      {action && (
        <ActionIcon aria-label={action} onClick={() => setDialog(opens)}>
          <Plus />
        </ActionIcon>
      )}
    </Group>
  );
  const items = (some: Channel[]): ReactNode =>
    some
      .map((channel) => ({ channel, ...listed(channel) }))
      .sort(
        (a, b) =>
          Number(a.channel.archived) - Number(b.channel.archived) ||
          Number(b.channel.joined) - Number(a.channel.joined) ||
          a.label.localeCompare(b.label),
      )
      .map(({ channel: { id, name, pending, joined }, ...shown }) => (
        <Item key={id} path={channelPath(name)} {...shown} unread={pending} quiet={!joined} onNavigate={onNavigate} />
      ));
  const places = (daily: boolean): ReactNode =>
    PLACES.filter((place) => place.daily === daily).map((place) => (
      <Item
        key={place.path}
        {...place}
        {...(place.path === "/" && { waiting: needs?.waiting, unread: needs?.toRead })}
        onNavigate={onNavigate}
      />
    ));

  return (
    <nav className="sidebar" aria-label="Workspace">
      <WorkspaceMenu />
      {places(true)}
      <div className="channels">
        {heading("Channels", me.role !== "guest" && "Create a channel", "channel")}
        <Loaded query={channels}>{(all) => items(all.filter(({ direct }) => !direct))}</Loaded>
        {heading("Direct messages", "Write a direct message", "direct")}
        {items(channels.data?.filter(({ direct }) => direct) ?? [])}
      </div>
      {places(false)}
      <Divider my={4} color="var(--line)" />
      <AccountMenu onShortcuts={onShortcuts} />
      {dialog === "channel" && <NewChannelDialog {...starting} />}
      {dialog === "direct" && <DirectDialog {...starting} />}
    </nav>
  );
}

interface ItemProps {
  path: string;
  label: string;
  icon: LucideIcon;
  note?: string;
  waiting?: number;
  unread?: number;
  quiet?: boolean;
  onNavigate(): void;
}

function Item({ path, label, icon: Icon, note, waiting = 0, unread = 0, quiet, onNavigate }: ItemProps): ReactNode {
  const [location] = useLocation();
  const current = `${location}/`.startsWith(`${decodeURI(path)}/`);
  return (
    <Link
      href={path}
      className="nav-item"
      aria-current={current ? "page" : undefined}
      data-strong={waiting + unread > 0 || undefined}
      data-quiet={quiet || undefined}
      onClick={onNavigate}
    >
      <Icon />
      <span className="grow clip">{label}</span>
      {note && <VisuallyHidden>{note}</VisuallyHidden>}
      {quiet && <VisuallyHidden>not joined</VisuallyHidden>}
      <Count count={waiting} color="red" of="waiting" />
      <Count count={unread} color="indigo" of="unread" />
    </Link>
  );
}

function Count({ count, color, of }: { count: number; color: string; of: string }): ReactNode {
  if (count === 0) return null;
  return (
    <Badge variant="filled" color={color} radius="xl" px={6} title={`${count} ${of}`}>
      {count > 999 ? "999+" : count}
      <VisuallyHidden> {of}</VisuallyHidden>
    </Badge>
  );
}
