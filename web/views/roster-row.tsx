import { Group, Text } from "@mantine/core";
import type { ReactNode } from "react";
import { Link } from "wouter";
import type { Member } from "../../domain/schemas/participants.js";
import { idPath } from "../shell/paths.js";
import { relative, revealed } from "../ui/format.js";
import { Avatar, Name } from "../ui/who.js";

interface RosterRowProps {
  member: Member;
  badges: ReactNode;
  facts: (string | false | undefined)[];
  children: ReactNode;
}

export function RosterRow({ member, badges, facts, children }: RosterRowProps): ReactNode {
  const { online, lastSeenAt, hosted, status, description, tasks } = member;
  // A hosted agent is away only while it is paused, which its badge says.
  const presence = online
    ? "Online"
    : !hosted && (lastSeenAt ? `Last seen ${relative(lastSeenAt)}` : "Never connected");
  return (
    <div className="row roster">
      <Avatar who={member} online={online} />
      <Group gap="2px 8px">
        <Name display={member.display} />
        {badges}
      </Group>
      <div className="facts muted">
        {status && (
          <Text size="sm" c="var(--mantine-color-text)">
            {revealed(status)}
          </Text>
        )}
        {description && <div>{revealed(description)}</div>}
        {tasks.map(({ id, title }) => (
          <div key={id}>
            Holds <Link href={idPath(id)}>{revealed(title)}</Link>
          </div>
        ))}
        <div>{[presence, ...facts].filter(Boolean).join(" · ")}</div>
      </div>
      <div className="controls">{children}</div>
    </div>
  );
}
