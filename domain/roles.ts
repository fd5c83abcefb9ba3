/** Lowest first. */
export const ROLES = ["guest", "member", "admin", "owner"] as const;

export type Role = (typeof ROLES)[number];

/** Agents have no role, and rank below every role. */
export function ranksAtLeast(role: Role | null | undefined, needed: Role): boolean {
  return role != null && ROLES.indexOf(role) >= ROLES.indexOf(needed);
}
