import { allPages } from "../../client/calls.js";
import type { ConstellationClient } from "../../client/client.js";
import { normalizeName } from "../../domain/names.js";
import { allMembers } from "./participants.js";
import { isPersonPresent } from "./session.js";
import { personRequired } from "./terminal.js";

/**
 * A remote or hosted agent belongs to no machine, and is known by its name. The audit trail tells which agent last had
 * that name, also after it was renamed or removed.
 */
export async function requireNameNotStopped(person: ConstellationClient, typed: string): Promise<void> {
  if (isPersonPresent()) return;
  const name = normalizeName(typed);
  const records = await allPages((page) => person.audit({ ...page, action: "agent" }));
  const last = records.find(({ detail }) => detail.name === name);
  if (!last) return;
  const holder = (await allMembers(person)).find(({ id }) => id === last.target);
  if (holder && !holder.paused) return;
  throw personRequired(
    `The agent ${name} ${holder ? "is paused" : "was removed"}, so only a person can bring it back.`,
  );
}
