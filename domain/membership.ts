import type { Role } from "./roles.js";

/** Whether membership is what lets this participant read the channel. */
export function isMembersOnly({ kind }: { kind: string }, { guestId }: { guestId: string | null }): boolean {
  return kind !== "public" || guestId !== null;
}

interface Person {
  id: string;
  role?: Role | null;
}

/** Whether a private channel would be lost once this one of its people is gone. Guests can read it, but add nobody. */
export function isLastToKeep(leaver: Person, people: Person[]): boolean {
  const others = people.filter(({ id }) => id !== leaver.id);
  if (others.length === people.length) return false;
  return leaver.role === "guest" ? others.length === 0 : others.every(({ role }) => role === "guest");
}
