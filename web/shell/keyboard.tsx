import { Group, Kbd, Stack, TextInput } from "@mantine/core";
import { Search } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useLocation } from "wouter";
import { normalizeName } from "../../domain/names.js";
import { useChannels } from "../live/queries.js";
import { useChoices } from "../ui/choices.js";
import { Dialog } from "../ui/dialog.js";
import { listed } from "../ui/place.js";
import { channelPath } from "./paths.js";
import { PLACES } from "./places.js";

const SHORTCUTS = [
  ["Go to a channel or view", "Ctrl or ⌘ + K"],
  ["Search", "/"],
  ["Send", "Enter"],
  ["New line", "Shift + Enter"],
  ["Mention someone", "@"],
  ["From an empty box, and between messages", "↑ ↓"],
  ["Open the chosen message's thread", "Enter"],
  ["Close a thread or dialog", "Esc"],
  ["This list", "?"],
];

export function ShortcutsDialog({ onClose }: { onClose(): void }): ReactNode {
  return (
    <Dialog title="Keyboard shortcuts" onClose={onClose}>
      <Stack gap="xs" fz="sm">
        {SHORTCUTS.map(([action, keys]) => (
          <Group key={action} justify="space-between" wrap="nowrap">
            {action} <Kbd>{keys}</Kbd>
          </Group>
        ))}
      </Stack>
    </Dialog>
  );
}

export function JumpDialog({ onClose }: { onClose(): void }): ReactNode {
  const [, navigate] = useLocation();
  const [typed, setTyped] = useState("");
  const channels = (useChannels().data ?? []).map((channel) => ({
    path: channelPath(channel.name),
    ...listed(channel),
  }));
  const places = [...channels, ...PLACES].filter(({ label }) => label.toLowerCase().includes(normalizeName(typed)));
  const search = {
    path: `/search?q=${encodeURIComponent(typed.toWellFormed())}`,
    label: `Search for “${typed}”`,
    icon: Search,
  };
  const choices = useChoices(
    "Places",
    [...places.slice(0, 9), ...(typed.trim() ? [search] : [])].map(({ path, label, icon: Icon }) => ({
      key: path,
      label: (
        <>
          <Icon /> <span className="clip">{label}</span>
        </>
      ),
      choose() {
        onClose();
        navigate(path);
      },
    })),
  );
  return (
    <Dialog title="Go to" onClose={onClose}>
      <TextInput
        aria-label="Channel or view"
        role="combobox"
        aria-expanded
        data-autofocus
        mb="xs"
        value={typed}
        onChange={(event) => setTyped(event.currentTarget.value)}
        onKeyDown={choices.onKeyDown}
        {...choices.fieldProps}
      />
      {choices.list}
    </Dialog>
  );
}
