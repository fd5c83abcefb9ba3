import { createHash } from "node:crypto";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import lockfile from "proper-lockfile";
import { homeFolder } from "../home/folder.js";

/** Keeps two watchers of one agent on this machine off the same thread. Gives nothing while the other has it. */
export async function lockThread(agentToken: string, threadId: string): Promise<(() => Promise<void>) | undefined> {
  const folder = join(homeFolder(), "exec");
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const name = createHash("sha256").update(`${agentToken} ${threadId}`).digest("hex").slice(0, 32);
  try {
    // A laptop that slept finds its lock stale, which is no reason to drop the work.
    const release = await lockfile.lock(join(folder, name), { realpath: false, onCompromised: () => undefined });
    return () => release().catch(() => undefined);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ELOCKED") return undefined;
    throw error;
  }
}
