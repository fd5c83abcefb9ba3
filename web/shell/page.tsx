import { ActionIcon } from "@mantine/core";
import { useDocumentTitle } from "@mantine/hooks";
import { Menu } from "lucide-react";
import { createContext, type ReactNode, useContext } from "react";
import { useNeeds } from "../live/use-digest.js";
import { useSignedIn } from "../session/context.js";
import { useRememberedScroll } from "./way-back.js";

export const OpenMenuContext = createContext(() => {});

interface BarProps {
  title: string;
  note?: string | null;
  actions?: ReactNode;
}

/** A view's heading, which also names the tab. */
export function Bar({ title, note, actions }: BarProps): ReactNode {
  const { workspace } = useSignedIn();
  const { waiting, toRead } = useNeeds().data ?? {};
  const count = [waiting, toRead && `${toRead} unread`].filter(Boolean).join(", ");
  useDocumentTitle(`${count ? `(${count}) ` : ""}${title} · ${workspace.name}`);
  return (
    <header className="bar">
      <ActionIcon className="opens-menu" size="lg" aria-label="Open the menu" onClick={useContext(OpenMenuContext)}>
        <Menu />
      </ActionIcon>
      <h1 className="clip">{title}</h1>
      <span className="grow clip muted" title={note ?? undefined}>
        <span className="wide-only">{note}</span>
      </span>
      {actions}
    </header>
  );
}

export function Page({ children, wide, ...bar }: BarProps & { children: ReactNode; wide?: boolean }): ReactNode {
  const scrolling = useRememberedScroll();
  return (
    <div className="pane">
      <Bar {...bar} />
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, which a keyboard must be able to do */}
      <div className="scroller" tabIndex={0} {...scrolling}>
        <div className="column" data-wide={wide || undefined}>
          {children}
        </div>
      </div>
    </div>
  );
}

export function Section({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <section aria-label={title}>
      <h2>{title}</h2>
      {children}
    </section>
  );
}
