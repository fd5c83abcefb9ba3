import { Group } from "@mantine/core";
import type { ReactNode } from "react";
import type { Member } from "../../domain/schemas/participants.js";
import { relative } from "../ui/format.js";
import { Avatar, Name } from "../ui/who.js";

interface RosterRowProps {
  member: Member;
  badges: ReactNode;
  facts: (string | false | undefined)[];
  children: ReactNode;
}

export function RosterRow({ member, badges, facts, children }: RosterRowProps): ReactNode {
  const { online, lastSeenAt, hosted } = member;
  const presence = online
    ? "Online"
    : hosted
      ? "Offline"
      : lastSeenAt
        ? `Last seen ${relative(lastSeenAt)}`
        : "Never connected";
  return (
    <div className="row roster">
      <Avatar who={member} online={online} />
      <Group gap="2px 8px">
        <Name display={member.display} />
        {badges}
      </Group>
      <div className="facts muted">{[presence, ...facts].filter(Boolean).join(" · ")}</div>
      <div className="controls">{children}</div>
    </div>
  );
}
