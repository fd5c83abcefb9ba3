import { allPages } from "../client/calls.js";
import type { ConstellationClient } from "../client/client.js";
import type { Participant } from "../domain/schemas/participants.js";

export interface TrustOptions {
  /** The agents, and the people with their agents, who may trigger it beside its owner and theirs. */
  allowIds?: string[];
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

/** Who may trigger the command. Names can change hands, so they are looked up afresh each time. */
export function trustReader(client: ConstellationClient, options: TrustOptions): () => Promise<Trust> {
  const ids = options.allowIds ?? [];
  return async () => {
    const me = await client.me();
    const allowed =
      ids.length > 0 ? (await allPages((page) => client.participants(page))).filter(({ id }) => ids.includes(id)) : [];
    const people = [me.owner, ...allowed.filter(({ kind }) => kind === "person").map(({ name }) => name)];
    const allows = ({ id, kind, name, owner, removed }: Participant): boolean =>
      options.anyone === true || ids.includes(id) || (!removed && people.includes(kind === "person" ? name : owner));
    return { me, allows };
  };
}

export function withheldLine(withheld: number): string | false {
  return withheld > 0 && `Messages left out because their authors may not trigger you: ${withheld}.`;
}
