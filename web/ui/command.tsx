import { ActionIcon, CopyButton } from "@mantine/core";
import { Check, Copy } from "lucide-react";
import type { ReactNode } from "react";

/** Text to take elsewhere. A page on plain HTTP has no clipboard, so one click also selects it. */
export function Command({ text }: { text: string }): ReactNode {
  return (
    <div className="command">
      <code className="grow">{text}</code>
      {isSecureContext && (
        <CopyButton value={text}>
          {({ copied, copy }) => (
            <ActionIcon aria-label={copied ? "Copied" : "Copy"} onClick={copy}>
              {copied ? <Check /> : <Copy />}
            </ActionIcon>
          )}
        </CopyButton>
      )}
    </div>
  );
}
