import { ConstellationError } from "../domain/errors.js";
import { type Role, ranksAtLeast } from "../domain/roles.js";

/** The participant on whose behalf something is done. */
export interface Actor {
  workspaceId: string;
  id: string;
  kind: "person" | "agent";
  name: string;
  role: Role | null;
  ownerId: string | null;
  personId: string | null;
  /** The agent on whose machine a script is using this person's token. It is taken on trust, for the audit trail only. */
  viaAgentId?: string;
}

export interface Authenticated extends Actor {
  tokenId: string;
}

export function isAdmin(actor: Actor): boolean {
  return ranksAtLeast(actor.role, "admin");
}

/** `action` completes "Only a person can …". */
export function requirePerson(actor: Actor, action: string): void {
  if (actor.kind === "person") return;
  throw new ConstellationError("forbidden", `Only a person can ${action}. Ask your owner to do it.`);
}

export function requireRole(actor: Actor, needed: Role, action: string): void {
  requirePerson(actor, action);
  if (ranksAtLeast(actor.role, needed)) return;
  throw new ConstellationError("forbidden", `It takes the ${needed} role to ${action}. Ask someone who has it.`);
}
