import { statfs } from "node:fs/promises";
import { LocalError } from "../../domain/local-error.js";

/** With less, edits are likely to be cut short. */
const LEAST_FREE_BYTES = 8 * 2 ** 20;

/** A full disk fails every task alike, so it must not be taken for a task's fault. */
export async function requireRoom(...folders: string[]): Promise<void> {
  for (const folder of folders) {
    const { blocks, bavail, bsize } = await statfs(folder);
    // Some network file systems report no size at all.
    if (blocks > 0 && bavail * bsize < LEAST_FREE_BYTES)
      throw new LocalError("disk_full", `The disk that holds ${folder} is full. The job goes on once there is room.`);
  }
}
