import { Textarea } from "@mantine/core";
import { type KeyboardEvent, type ReactNode, useRef } from "react";
import { useMentions } from "./use-mentions.js";
import type { Writing } from "./use-writing.js";

interface DraftFieldProps {
  writing: Writing;
  label: string;
  autoFocus?: boolean;
  /** Without it, Enter starts a line. */
  onEnter?(): void;
  /** The up arrow was pressed in the empty box. */
  onLeaveUpwards?(): void;
  children?: ReactNode;
}

export function DraftField({
  writing,
  label,
  autoFocus,
  onEnter,
  onLeaveUpwards,
  children,
}: DraftFieldProps): ReactNode {
  const { text } = writing.draft;
  const field = useRef<HTMLTextAreaElement>(null);
  const mentions = useMentions(field, text, (completed) => writing.edit({ text: completed }));

  function onKeyDown(event: KeyboardEvent): void {
    mentions.onKeyDown(event);
    if (event.defaultPrevented || event.nativeEvent.isComposing) return;
    // A phone's keyboard has no other way to start a line.
    const sends = event.key === "Enter" && !event.shiftKey && !matchMedia("(pointer: coarse)").matches;
    if (sends && onEnter) onEnter();
    else if (event.key === "ArrowUp" && text === "") onLeaveUpwards?.();
    else return;
    event.preventDefault();
  }

  return (
    <div className="box">
      {mentions.list}
      <Textarea
        ref={field}
        variant="unstyled"
        autosize
        maxRows={10}
        aria-label={label}
        placeholder={label}
        autoFocus={autoFocus}
        value={text}
        onChange={({ currentTarget }) => {
          writing.edit({ text: currentTarget.value });
          mentions.onCaretMove();
        }}
        onClick={mentions.onCaretMove}
        onKeyUp={({ key }) => /^(ArrowLeft|ArrowRight|Home|End)$/.test(key) && mentions.onCaretMove()}
        onBlur={mentions.close}
        onKeyDown={onKeyDown}
        {...mentions.fieldProps}
      />
      {children}
    </div>
  );
}
