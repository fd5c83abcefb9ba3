import { ActionIcon, Menu } from "@mantine/core";
import { Ellipsis } from "lucide-react";
import { type ReactNode, useRef } from "react";

export function MoreMenu({ label, children }: { label: string; children: ReactNode }): ReactNode {
  const button = useRef<HTMLButtonElement>(null);
  return (
    <Menu position="bottom-end" returnFocus={false}>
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
