import { NativeSelect } from "@mantine/core";
import type { ReactNode } from "react";
import { useSearchParams } from "wouter";
import { useChannels, useMembers } from "../live/queries.js";
import { channelOption } from "./picker.js";
import { isClosedToMe } from "./place.js";

/** A filter's value lives in the address, so that it can be linked to and survives a reload. */
export function useFilter(name: string): [string | undefined, (value: string) => void] {
  const [parameters, setParameters] = useSearchParams();
  function set(value: string): void {
    const changed = new URLSearchParams(location.search);
    if (value) changed.set(name, value);
    else changed.delete(name);
    setParameters(changed, { replace: true });
  }
  return [parameters.get(name) || undefined, set];
}

interface FilterProps {
  name: string;
  label: string;
  any: string;
  options: { value: string; label: string }[];
}

export function Filter({ name, label, any, options }: FilterProps): ReactNode {
  const [value = "", set] = useFilter(name);
  const unlisted = value && !options.some((option) => option.value === value) ? [{ value, label: value }] : [];
  const data = [{ value: "", label: any }, ...options, ...unlisted];
  return (
    <NativeSelect
      aria-label={label}
      data={data}
      value={value}
      onChange={({ currentTarget }) => set(currentTarget.value)}
    />
  );
}

export function ChannelFilter(): ReactNode {
  const options = (useChannels().data ?? []).filter((channel) => !isClosedToMe(channel)).map(channelOption);
  return <Filter name="channel" label="Channel" any="Any channel" options={options} />;
}

export function ParticipantFilter({ name, label }: { name: string; label: string }): ReactNode {
  const options = (useMembers().data ?? []).map(({ name, display }) => ({ value: name, label: display }));
  return (
    <Filter name={name} label={label} any="Anyone" options={options.sort((a, b) => a.label.localeCompare(b.label))} />
  );
}
