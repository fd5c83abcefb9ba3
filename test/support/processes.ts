import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, vi } from "vitest";

const stray = (start: string, more = "") => `(${start} sh -c '${more} echo $$ >> strays; exec sleep 99' &)`;
const KINDS = [stray(""), stray("setsid"), stray("env -i"), stray("setsid", 'trap "" TERM;')];

/** A shell line that leaves orphans: plain, in a new session, with no environment, and deaf to SIGTERM. */
export const STRAYS = `: > strays; ${KINDS.join("; ")}; until [ $(wc -l < strays) = ${KINDS.length} ]; do sleep 0.05; done`;

/** Waits until `STRAYS` has run in the folder. */
export async function strayIds(folder: string) {
  const file = join(folder, "strays");
  const read = () => (existsSync(file) ? (readFileSync(file, "utf8").match(/\d+/g) ?? []).map(Number) : []);
  await vi.waitFor(() => expect(read()).toHaveLength(KINDS.length), { timeout: 60_000 });
  return read();
}

/** On Linux. One that has ended and that nobody has waited for does not count. */
export function isRunning(pid: number) {
  try {
    return !readFileSync(`/proc/${pid}/stat`, "utf8").includes(") Z ");
  } catch {
    return false;
  }
}
