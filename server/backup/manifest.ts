import { text } from "node:stream/consumers";
import { count } from "../../cli/output/format.js";
import type { Snapshot } from "../../store/database/snapshot.js";
import type { ArchiveReader } from "./archive.js";
import type { HomeAccess } from "./home-access.js";

/** A backup's first section. One section follows for each of the snapshot's tables. */
export interface Manifest {
  createdAt: string;
  snapshot: Snapshot;
  home?: HomeAccess;
}

export interface Summary {
  file: string;
  createdAt: string;
  workspaces: number;
  messages: number;
  signIns: number;
}

export async function readManifest(archive: ArchiveReader): Promise<Manifest> {
  const json = await text(archive.nextSection());
  try {
    return JSON.parse(json);
  } catch {
    // The parser's message would quote the tokens.
    throw archive.unusable();
  }
}

export function summarize(file: string, { createdAt, snapshot, home }: Manifest): Summary {
  const { workspaceIds, messages } = snapshot;
  return { file, createdAt, workspaces: workspaceIds.length, messages, signIns: home?.signIns.length ?? 0 };
}

export function contentsOf({ workspaces, messages }: Summary): string {
  return `${count(workspaces, "workspace")} and ${count(messages, "message")}`;
}
