import { Notification } from "@mantine/core";
import { type ReactNode, useEffect, useState } from "react";

let show: ((text: string) => void) | undefined;

/** Says what went wrong or needs a second look, until it is closed. */
export function toast(text: string): void {
  show?.(text);
}

export function Toast(): ReactNode {
  const [text, setText] = useState<string>();
  useEffect(() => {
    show = setText;
  }, []);
  if (!text) return null;
  return (
    <Notification
      className="toast"
      color="yellow"
      withBorder
      onClose={() => setText(undefined)}
      closeButtonProps={{ "aria-label": "Close" }}
    >
      {text}
    </Notification>
  );
}
