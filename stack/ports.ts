import { randomInt } from "node:crypto";
import { createServer } from "node:net";
import { StackError } from "./error.js";

export const LOOPBACK = "127.0.0.1";

/** One free port for each entry: the preferred one where possible. */
export async function choosePorts(preferred: (number | undefined)[]): Promise<number[]> {
  const chosen: number[] = [];
  for (const wanted of preferred) {
    let port = wanted ?? sparePort();
    for (let tries = 0; chosen.includes(port) || !(await isFree(port)); tries++) {
      if (tries === 200) {
        throw new StackError(`No port can be opened on ${LOOPBACK}. Check that the loopback interface is up.`);
      }
      port = sparePort();
    }
    chosen.push(port);
  }
  return chosen;
}

// Below the range that systems use for outgoing connections, so that it is likely to be free next time too.
function sparePort(): number {
  return randomInt(20_000, 32_000);
}

// get-port withholds a port for a while after giving it out, so a restarted server would lose its address.
function isFree(port: number): Promise<boolean> {
  return new Promise((resolve) => {
    const server = createServer((socket) => socket.destroy());
    server.once("error", () => resolve(false));
    server.listen(port, LOOPBACK, () => server.close(() => resolve(true)));
  });
}
