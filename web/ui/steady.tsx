import { useDocumentVisibility } from "@mantine/hooks";
import { createContext, type MouseEvent, type ReactNode, useContext, useRef, useState } from "react";

// Nothing moves under the pointer. Once a row has been pointed at or acted on, its list keeps every row where it is, and a
// row that is over shows how in place of its controls. That lasts until the reader leaves the view or the tab.

export interface Held<Item> {
  key: string;
  item: Item;
  isGone: boolean;
  hold(): void;
}

/** The rows of a list, each for a `SteadyRow`. */
export function useSteady<Item>(items: Item[], keyOf: (item: Item) => string): Held<Item>[] {
  const [kept, setKept] = useState<Map<string, Item>>();
  const isHidden = useDocumentVisibility() === "hidden";
  const present = new Map(items.map((item) => [keyOf(item), item]));
  const shown = new Map([...(kept ?? []), ...present]);
  if (kept && isHidden) setKept(undefined);
  else if (kept && shown.size > kept.size) setKept(shown);
  const hold = (): void => setKept((before) => before ?? shown);
  return [...shown].map(([key, item]) => ({ key, item, isGone: !present.has(key), hold }));
}

interface Row {
  /** An act has begun here. */
  hold(): void;
  settle(outcome: string): void;
  outcome?: string;
}

const RowContext = createContext<Row>({ hold() {}, settle() {} });

/** The row that a control stands in. */
export function useRow(): Row {
  return useContext(RowContext);
}

interface SteadyRowProps {
  /** Absent for a row that stands alone. */
  of?: Held<unknown>;
  /** The outcome, if it went without one of its own. With `null`, such a row is not kept. */
  gone?: string | null;
  children: ReactNode;
}

export function SteadyRow({ of, gone = "This no longer waits for you.", children }: SteadyRowProps): ReactNode {
  const element = useRef<HTMLDivElement>(null);
  const [minHeight, setMinHeight] = useState<number>();
  const [settled, settle] = useState<string>();
  const outcome = settled ?? (of?.isGone ? gone : undefined);
  if (outcome === null) return null;
  function hold(): void {
    setMinHeight(element.current?.getBoundingClientRect().height);
    of?.hold();
  }
  return (
    <div ref={element} className="steady" style={{ minHeight }} data-settled={outcome && ""} onPointerMove={of?.hold}>
      <RowContext value={{ hold, settle, outcome }}>{children}</RowContext>
    </div>
  );
}

/** A row's controls, or its outcome once it has one. */
export function Controls({ children }: { children: ReactNode }): ReactNode {
  const { outcome } = useRow();
  if (!outcome) return children;
  return (
    <span className="settled" role="status">
      {outcome}
    </span>
  );
}

/** The second half of a double click would fall on whatever the first has put there. */
export function dropRepeatedClick(event: MouseEvent): void {
  if (event.detail < 2 || !(event.target as Element).closest("button, [role=option]")) return;
  event.preventDefault();
  event.stopPropagation();
}
