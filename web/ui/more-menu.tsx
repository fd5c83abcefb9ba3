import { ActionIcon, Menu } from "@mantine/core";
import { Ellipsis } from "lucide-react";
import { type ReactNode, useRef, useState } from "react";

export function MoreMenu({ label, children }: { label: string; children: ReactNode }): ReactNode {
  const button = useRef<HTMLButtonElement>(null);
  // A menu is costly to set up, and a list has one on every row.
  const [wasWanted, setWasWanted] = useState(false);
  if (!wasWanted) {
    return (
      <ActionIcon aria-label={label} aria-haspopup="menu" aria-expanded={false} onClick={() => setWasWanted(true)}>
        <Ellipsis />
      </ActionIcon>
    );
  }
  return (
    <Menu position="bottom-end" returnFocus={false} defaultOpened>
      <Menu.Target>
        <ActionIcon ref={button} aria-label={label}>
          <Ellipsis />
        </ActionIcon>
      </Menu.Target>
      {/* The button takes the focus first, so that a dialog opened from here returns it there. */}
      <Menu.Dropdown
        onClickCapture={() => button.current?.focus()}
        onKeyDownCapture={({ key }) => key === "Escape" && button.current?.focus()}
      >
        {children}
      </Menu.Dropdown>
    </Menu>
  );
}
