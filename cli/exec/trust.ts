import type { ConstellationClient } from "../../client/client.js";
import type { Participant } from "../../domain/schemas/participants.js";
import { UsageError } from "../failures/errors.js";
import { allMembers } from "../session/participants.js";
import { isCalled } from "../session/session.js";

export interface TrustOptions {
  allow?: string[];
  anyone?: boolean;
}

/** Why something was left alone. */
export function mayNotTrigger({ display }: Participant): string {
  return `${display} may not trigger the command without --allow ${display}.`;
}

export interface Trust {
  me: Participant;
  allows: (author: Participant) => boolean;
}

/** Who may trigger the command. Names can change hands, so they are tied to ids once and looked up afresh each time. */
export async function trustReader(client: ConstellationClient, options: TrustOptions): Promise<() => Promise<Trust>> {
  const names = (options.allow ?? []).flatMap((typed) => typed.split(",")).filter((name) => name.trim() !== "");
  const members = names.length > 0 ? await allMembers(client) : [];
  const ids = names.map((name) => {
    const member = members.find((member) => isCalled(member, name));
    if (!member) throw new UsageError(`Nobody here is called "${name}". See \`constellation members\`.`);
    return member.id;
  });
  return async () => {
    const me = await client.me();
    const allowed = ids.length > 0 ? (await allMembers(client)).filter(({ id }) => ids.includes(id)) : [];
    const people = [me.owner, ...allowed.filter(({ kind }) => kind === "person").map(({ name }) => name)];
    const allows = ({ id, kind, name, owner, removed }: Participant): boolean =>
      options.anyone === true || ids.includes(id) || (!removed && people.includes(kind === "person" ? name : owner));
    return { me, allows };
  };
}
