import { Component, type ReactNode, type RefObject } from "react";
import { flushSync } from "react-dom";

interface KeepPlaceProps {
  list: RefObject<HTMLElement | null>;
  /** False while the list is to stay at its end instead. */
  isWanted(): boolean;
  children: ReactNode;
}

type Anchor = { element: Element; top: number } | null;

/** Keeps the first message in view where it is, while others come and go around it. Not every browser does by itself. */
export class KeepPlace extends Component<KeepPlaceProps, object, Anchor> {
  override getSnapshotBeforeUpdate(): Anchor {
    const { list, isWanted } = this.props;
    if (!list.current || !isWanted()) return null;
    const element = firstInView(list.current);
    return element ? { element, top: element.getBoundingClientRect().top } : null;
  }

  override componentDidUpdate(_props: KeepPlaceProps, _state: object, anchor: Anchor): void {
    if (anchor?.element.isConnected) restore(anchor.element, anchor.top);
  }

  override render(): ReactNode {
    return this.props.children;
  }
}

export function firstInView(list: HTMLElement): HTMLElement | undefined {
  const { top } = list.getBoundingClientRect();
  return [...list.querySelectorAll("article")].find((one) => one.getBoundingClientRect().bottom > top);
}

/** Makes a change of state without `element` moving on the screen. */
export function keepingInPlace(element: Element, change: () => void): void {
  const { top } = element.getBoundingClientRect();
  flushSync(change);
  restore(element, top);
}

function restore(element: Element, top: number): void {
  const moved = element.getBoundingClientRect().top - top;
  if (Math.abs(moved) >= 1) element.closest(".scroller")?.scrollBy(0, moved);
}
