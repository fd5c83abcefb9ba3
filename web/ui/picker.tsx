import { MultiSelect, type MultiSelectProps, type OptionsFilter } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import type { ReactNode } from "react";
import { channelPlaceName } from "../../domain/places.js";
import type { Channel } from "../../domain/schemas/channels.js";

const MOST_OFFERED = 100;

/** The options that hold what was typed. Where there are too many to draw, the last line says so. */
const filter: OptionsFilter = ({ options, search }) => {
  const typed = search.trim().toLowerCase();
  const found = options.filter((option) => "label" in option && option.label.toLowerCase().includes(typed));
  if (found.length <= MOST_OFFERED) return found;
  const label = `Type to find ${(found.length - MOST_OFFERED).toLocaleString()} more`;
  return [...found.slice(0, MOST_OFFERED), { value: "", label, disabled: true }];
};

/** For a field that offers matches while one types. Its own scroll area would add an inline style sheet. */
export const SEARCHABLE = { searchable: true, filter, withScrollArea: false, classNames: { dropdown: "offers" } };

/** Takes several values. Its list covers the next control, so it closes with each one. */
export function Picker(props: MultiSelectProps): ReactNode {
  const [isOpen, { open, close }] = useDisclosure();
  return (
    <MultiSelect
      {...SEARCHABLE}
      hidePickedOptions
      dropdownOpened={isOpen}
      onDropdownOpen={open}
      onDropdownClose={close}
      onOptionSubmit={close}
      {...props}
    />
  );
}

export function channelOption(channel: Channel): { value: string; label: string } {
  return { value: channel.name, label: channelPlaceName(channel) };
}
