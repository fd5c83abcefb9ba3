import { shownPath } from "../bundle-checks.js";
import type { RefusedPath } from "../paths.js";
import type { CommitFiles } from "./commit.js";
import { findProtected, type Protection } from "./protected.js";
import { findLeaks } from "./scan.js";

export type { CommitFiles, Protection };

export interface Concern extends RefusedPath {
  /** The coding tool gets one try to take out a leak before a person is asked. */
  kind: "protected" | "leak";
}

/** Why a job's commit needs a person's approval; empty if it needs none. No concern quotes a credential. */
export async function findConcerns(commit: CommitFiles, protection: Protection): Promise<Concern[]> {
  const concerns = (kind: Concern["kind"], found: RefusedPath[]): Concern[] =>
    found.map(({ path, reason }) => ({ kind, path: shownPath(path), reason }));
  return [
    ...concerns("leak", await findLeaks(commit)),
    ...concerns("protected", await findProtected(commit, protection)),
  ];
}

export function describeConcern({ path, reason }: RefusedPath): string {
  return `${JSON.stringify(path)} ${reason}`;
}
