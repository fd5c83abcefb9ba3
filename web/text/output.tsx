import { type ReactNode, useLayoutEffect, useRef } from "react";
import { revealed } from "../ui/format.js";

/** What a command printed. It shows its end, and keeps to it as it grows unless the reader has scrolled away. */
export function Output({ text, label }: { text: string; label: string }): ReactNode {
  const box = useRef<HTMLPreElement>(null);
  const isAtEnd = useRef(true);
  useLayoutEffect(() => {
    if (text && isAtEnd.current) box.current?.scrollTo({ top: box.current.scrollHeight });
  }, [text]);
  return (
    <pre
      ref={box}
      className="code output"
      role="log"
      aria-live="off"
      aria-label={label}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, which a keyboard must be able to do
      tabIndex={0}
      onScroll={({ currentTarget: { scrollHeight, scrollTop, clientHeight } }) => {
        isAtEnd.current = scrollHeight - scrollTop - clientHeight < 8;
      }}
    >
      <code>{revealed(text)}</code>
    </pre>
  );
}
