// What Node calls a pipe to a child is a socket, which Linux refuses to open by name. So `echo x > /dev/stderr` would
// fail, in a script that works in every terminal.
import { execFileSync } from "node:child_process";
import { constants, mkdtempSync, openSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** File descriptors, which whoever takes the pipe closes. */
export interface Pipe {
  read: number;
  write: number;
}

/** Making them takes a process. */
const MADE_AT_ONCE = 32;
const spare: Pipe[] = [];

/** Nothing where a socket does as well, or where no pipe can be made, as on a full disk. */
export function takePipe(): Pipe | undefined {
  try {
    if (process.platform === "linux" && spare.length === 0) makePipes();
  } catch {
    // A socket will do for most commands.
  }
  return spare.pop();
}

function makePipes(): void {
  const folder = mkdtempSync(join(tmpdir(), "constellation-pipes-"));
  try {
    const paths = Array.from({ length: MADE_AT_ONCE }, (_, index) => join(folder, String(index)));
    execFileSync("mkfifo", paths, { stdio: "ignore" });
    for (const path of paths)
      spare.push({ read: openSync(path, constants.O_RDONLY | constants.O_NONBLOCK), write: openSync(path, "w") });
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
