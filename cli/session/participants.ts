import { allPages } from "../../client/calls.js";
import type { ConstellationClient } from "../../client/client.js";
import { ConstellationError } from "../../domain/errors.js";
import { pendingText } from "../../domain/limits.js";
import type { Member } from "../../domain/schemas/participants.js";
import { ago, table } from "../output/format.js";
import { isCalled } from "./session.js";

export function allMembers(client: ConstellationClient, channel?: string): Promise<Member[]> {
  return allPages((page) => client.participants({ ...page, channel }));
}

export async function findMember(client: ConstellationClient, name: string): Promise<Member> {
  const member = (await allMembers(client)).find((candidate) => isCalled(candidate, name));
  if (member) return member;
  throw new ConstellationError("not_found", `Nobody here is called "${name}". See \`constellation members\`.`);
}

export function formatMembers(members: Member[]): string {
  const rows = members.map((member) => {
    const about = [...member.tasks.map(({ id, title }) => `holds ${id} ${title}`), member.status, member.description];
    return [
      member.display,
      member.role ?? "agent",
      presenceOf(member),
      pendingText(member.pending),
      about.filter(Boolean).join(" · "),
    ];
  });
  return table(["NAME", "ROLE", "STATE", "PENDING", rows.some((row) => row.at(-1)) ? "DOING" : ""], rows);
}

export function presenceOf({ paused, online, lastSeenAt }: Member): string {
  const presence = online ? "online" : lastSeenAt ? `seen ${ago(lastSeenAt)}` : "never seen";
  return paused ? `paused, ${presence}` : presence;
}
