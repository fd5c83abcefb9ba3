import { type RefObject, type UIEvent, useEffect, useLayoutEffect, useRef, useState } from "react";

// Where the reader was in each view, for when the browser's Back or Forward returns there.

const remembered = new Map<string, unknown>();
let hasReturned = false;

addEventListener("popstate", () => {
  hasReturned = true;
});
// The router announces each new address.
addEventListener("pushState", () => {
  hasReturned = false;
});

const here = (name: string): string => `${location.pathname}${location.search} ${name}`;

export function remember(key: string, value: unknown): void {
  remembered.set(key, value);
}

/** Nothing unless the reader has just come back. */
export function recall<Value>(key: string): Value | undefined {
  return hasReturned ? (remembered.get(key) as Value | undefined) : undefined;
}

/** State that is as it was when the reader comes back to this address. */
export function useRemembered<Value>(name: string, initial: Value): [Value, (value: Value) => void] {
  const [value, setValue] = useState(() => recall<Value>(here(name)) ?? initial);
  useEffect(() => remember(here(name), value));
  return [value, setValue];
}

/** The props of a view's scrolling element. */
export function useRememberedScroll(): { ref: RefObject<HTMLDivElement | null>; onScroll(event: UIEvent): void } {
  const ref = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const top = recall<number>(here("scroll")) ?? 0;
    remember(here("scroll"), top);
    ref.current?.scrollTo({ top });
  }, []);
  return { ref, onScroll: ({ currentTarget }) => remember(here("scroll"), currentTarget.scrollTop) };
}
