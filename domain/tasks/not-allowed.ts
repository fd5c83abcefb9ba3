import type { Cause } from "./causes.js";

/** A worker has left an open task alone, because of someone whose words it may not be given. */
export type NotAllowed = Extract<Cause, { kind: "not_allowed" }>;

const DID = { wrote: "wrote it", reopened: "reopened it", finished: "finished a task that it builds on" };

export function describeNotAllowed({
  worker,
  outsider,
  isRemoved,
  part,
}: Omit<NotAllowed, "kind" | "isExpected">): string {
  // `--allow` takes only present members.
  const option = !isRemoved ? `--allow ${outsider}` : part === "finished" ? "--show-others" : "--anyone";
  return `${worker} may not take it, since ${outsider} ${DID[part]}. A worker started with ${option} would.`;
}

/** The first worker that a task was meant for has its say. Any other only fills a silence. */
export function replacesCause(was: Cause | null, { isExpected }: NotAllowed): boolean {
  return was === null || (isExpected && !(was.kind === "not_allowed" && was.isExpected));
}
