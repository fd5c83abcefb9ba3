import { closeSync, constants, openSync } from "node:fs";
import { createServer } from "node:net";

export type Release = () => void;

export interface WorkerNumbers {
  numbers: number[];
  release: Release;
}

/** BSD's flag for a lock that comes with the open file. Node has no name for it. */
const O_EXLOCK = 0x20;

/**
 * Takes a name that no other process of this machine holds, whatever its home folder or user. The system gives it up when
 * the process ends, however it ends.
 */
export function tryHold(name: string): Promise<Release | undefined> {
  return (process.platform === "linux" ? bindAbstractSocket : lockFile)(`constellation-${name}`);
}

/** The lowest numbers that are free, for CONSTELLATION_WORKER. */
export async function holdWorkerNumbers(count: number): Promise<WorkerNumbers> {
  const held = new Map<number, Release>();
  for (let number = 1; held.size < count; number++) {
    const release = await tryHold(`worker-${number}`);
    if (release) held.set(number, release);
  }
  return {
    numbers: [...held.keys()],
    release() {
      for (const release of held.values()) release();
    },
  };
}

function bindAbstractSocket(name: string): Promise<Release | undefined> {
  return new Promise((resolve, reject) => {
    const server = createServer((socket) => socket.destroy()).unref();
    server.on("error", (error: NodeJS.ErrnoException) =>
      error.code === "EADDRINUSE" ? resolve(undefined) : reject(error),
    );
    // Some versions of Node pad the name to the address's length, so all are given one that needs no padding.
    server.listen(`\0${name.padEnd(107, ".")}`, () => resolve(() => void server.close()));
  });
}

async function lockFile(name: string): Promise<Release | undefined> {
  try {
    const file = openSync(`/tmp/${name}.lock`, constants.O_CREAT | constants.O_NONBLOCK | O_EXLOCK, 0o444);
    return () => closeSync(file);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "EAGAIN") return undefined;
    throw error;
  }
}
