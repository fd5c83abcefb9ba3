import { type ReactNode, type RefObject, useState } from "react";
import { flushSync } from "react-dom";
import { useMembers } from "../live/queries.js";
import { useSignedIn } from "../session/context.js";
import { useChoices } from "../ui/choices.js";
import { Avatar, Name } from "../ui/who.js";

const BEING_TYPED = /(?<![\w@`/])@([\w./-]{0,130})$/;
const OFFERED = 6;

type Mentions = Omit<ReturnType<typeof useChoices>, "list"> & { list: ReactNode; onCaretMove(): void; close(): void };

/** Completes the `@name` before the caret. */
export function useMentions(
  field: RefObject<HTMLTextAreaElement | null>,
  text: string,
  setText: (text: string) => void,
): Mentions {
  const { me } = useSignedIn();
  const { data: members = [] } = useMembers();
  const [caret, setCaret] = useState(0);
  const typed = BEING_TYPED.exec(text.slice(0, caret))?.[1]?.toLowerCase();
  const matches =
    typed === undefined
      ? []
      : members
          .filter(({ id, display }) => id !== me.id && display.includes(typed))
          .sort(
            (a, b) =>
              Number(b.name.startsWith(typed)) - Number(a.name.startsWith(typed)) || a.name.localeCompare(b.name),
          )
          .slice(0, OFFERED);

  function complete(name: string): void {
    const before = `${text.slice(0, caret - (typed?.length ?? 0))}${name} `;
    flushSync(() => {
      setText(before + text.slice(caret).replace(/^ /, ""));
      setCaret(0);
    });
    field.current?.setSelectionRange(before.length, before.length);
  }

  const choices = useChoices(
    "People and agents",
    matches.map((member) => ({
      key: member.id,
      label: (
        <>
          <Avatar who={member} online={member.online} /> <Name display={member.display} />
        </>
      ),
      choose: () => complete(member.name),
    })),
  );

  return {
    fieldProps: choices.fieldProps,
    list: matches.length > 0 && <div className="completions">{choices.list}</div>,
    onCaretMove: () => setCaret(field.current?.selectionStart ?? 0),
    close: () => setCaret(0),
    onKeyDown(event) {
      if (event.key !== "Escape" || matches.length === 0) return choices.onKeyDown(event);
      event.preventDefault();
      setCaret(0);
    },
  };
}
