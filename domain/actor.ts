import { z } from "zod";
import { ConstellationError } from "./errors.js";
import { ROLES, type Role, ranksAtLeast } from "./roles.js";

/** A participant as rules see it. */
export const Principal = z.object({
  id: z.string(),
  kind: z.enum(["person", "agent"]),
  name: z.string(),
  role: z.enum(ROLES).nullable(),
  ownerId: z.string().nullable(),
  personId: z.string().nullable(),
  /** The guest whose channels bound what it sees: itself, or its owner. Null for everyone else. */
  guestId: z.string().nullable(),
  hosted: z.boolean(),
  paused: z.boolean(),
  /** The job that this agent was made for. */
  jobId: z.string().nullable(),
});
export type Principal = z.infer<typeof Principal>;

/** Whom a request claims to come from. It says nothing of what they may do now. */
export interface Caller {
  workspaceId: string;
  id: string;
  /** Absent for a hosted agent. */
  tokenId?: string;
  /** The agent on whose machine a script is using this person's token. It is taken on trust, so it allows nothing. */
  viaAgentId?: string;
  /** The bridge through which a person acts. */
  via?: "slack";
  /** The channel that a hosted agent is answering in. It reads only what everyone there may read. */
  audienceId?: string;
  /** It acts as a job's runner, which goes on when its person's sign-in has reached the end of its time. */
  outlastsSignIn?: true;
}

/** The participant on whose behalf something is done, as read in the transaction that does it. */
export interface Actor extends Principal, Caller {
  /** The only channels that the token knows of. */
  postOnlyIds?: string[] | null;
  tokenExpiresAt?: string | null;
  /** The token comes from a sign-in link that an admin made, so that admin may be the one who holds it. */
  fromAdminLink?: boolean;
  /** It knows of no channel but that of `audienceId`, as when a hosted agent writes. */
  confined?: boolean;
}

export function isAdmin({ role }: Principal): boolean {
  return ranksAtLeast(role, "admin");
}

/** The person who answers for a participant: an agent's owner, or the person themselves. */
export function personBehind({ id, ownerId }: Principal): string {
  return ownerId ?? id;
}

/** `action` completes "Only a person can …". */
export function requirePerson({ kind }: Principal, action: string): void {
  if (kind === "person") return;
  throw new ConstellationError("forbidden", `Only a person can ${action}. Ask your owner to do it.`);
}

export function requireRole(actor: Principal, needed: Role, action: string): void {
  requirePerson(actor, action);
  if (ranksAtLeast(actor.role, needed)) return;
  throw new ConstellationError("forbidden", `It takes the ${needed} role to ${action}. Ask someone who has it.`);
}

/** Admins manage members, other admins and agents; only an owner manages an owner. */
export function requireRankOver(actor: Principal, other: Pick<Principal, "role">, action: string): void {
  requireRole(actor, other.role === "owner" ? "owner" : "admin", action);
}

export function requireNoGuest({ guestId }: Principal, action: string): void {
  if (guestId === null) return;
  throw new ConstellationError("forbidden", `Guests and their agents cannot ${action}. Ask a member to do it.`);
}

export function pausedError({ name }: Principal): ConstellationError {
  return new ConstellationError(
    "agent_paused",
    `${name} is paused and cannot send or change anything. Stop here; its owner can resume it.`,
  );
}
