import { UnstyledButton } from "@mantine/core";
import { type AriaAttributes, type KeyboardEvent, type ReactNode, useId, useState } from "react";

interface Choice {
  key: string;
  label: ReactNode;
  choose(): void;
}

interface Choices {
  list: ReactNode;
  fieldProps: AriaAttributes;
  /** Prevents the default of each key that it uses. */
  onKeyDown(event: KeyboardEvent): void;
}

/** A list that is worked with the arrows, Enter and Tab from a text field, which keeps the focus. */
export function useChoices(label: string, choices: Choice[]): Choices {
  const id = useId();
  const [marked, setMarked] = useState<string>();
  const index = Math.max(
    0,
    choices.findIndex(({ key }) => key === marked),
  );
  return {
    fieldProps: choices.length > 0 ? { "aria-controls": id, "aria-activedescendant": `${id}-${index}` } : {},
    onKeyDown(event) {
      if (choices.length === 0 || event.nativeEvent.isComposing || event.shiftKey) return;
      const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
      if (step) setMarked(choices.at((index + step) % choices.length)?.key);
      else if (event.key === "Enter" || event.key === "Tab") choices[index]?.choose();
      else return;
      event.preventDefault();
    },
    list: (
      <div id={id} role="listbox" aria-label={label}>
        {choices.map((choice, position) => (
          <UnstyledButton
            key={choice.key}
            id={`${id}-${position}`}
            className="nav-item"
            role="option"
            tabIndex={-1}
            aria-selected={position === index}
            onMouseDown={(event) => event.preventDefault()}
            onClick={choice.choose}
          >
            {choice.label}
          </UnstyledButton>
        ))}
      </div>
    ),
  };
}
