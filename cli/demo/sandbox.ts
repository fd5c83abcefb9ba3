import { mkdir, mkdtemp, rm, writeFile } from "node:fs/promises";
import { devNull, tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import type { ConstellationClient } from "../../client/client.js";
import { networkSettings } from "../../home/network.js";
import { describeEnd, runProcess, succeeded } from "../../runner/processes/run.js";
import { ownCommand } from "../connect/launch.js";
import { CliError } from "../failures/errors.js";

/** A temporary checkout, in which commands run as the demo's owner with nothing of the person's own. */
export interface Sandbox {
  write(path: string, text: string): Promise<void>;
  /** Gives standard output, or throws with standard error. */
  run(words: string[]): Promise<string>;
}

const LIMIT_MS = 300_000;

/** Whatever still runs when `work` ends is stopped, and the folder goes. */
export async function withSandbox(
  owner: ConstellationClient,
  signal: AbortSignal,
  work: (sandbox: Sandbox) => Promise<void>,
): Promise<void> {
  const { token } = await owner.createToken("demo");
  const folder = await mkdtemp(join(tmpdir(), "constellation-demo-"));
  const checkout = join(folder, "shop");
  const env = environment(owner.url, token, join(folder, "home"));
  const over = new AbortController();
  const started: Promise<unknown>[] = [];
  try {
    await work({
      async write(path, text) {
        await mkdir(dirname(join(checkout, path)), { recursive: true });
        await writeFile(join(checkout, path), text);
      },
      async run([program = "", ...args]) {
        const printed = { stdout: [] as Buffer[], stderr: [] as Buffer[] };
        const running = runProcess({
          command: [...(program === "constellation" ? ownCommand() : [program]), ...args],
          folder: checkout,
          env,
          timeoutMs: LIMIT_MS,
          signal: AbortSignal.any([signal, over.signal]),
          onOutput: (stream, chunk) => void printed[stream].push(chunk),
        });
        started.push(running);
        const end = await running.catch((error: Error) => {
          throw new CliError("cannot_start", `The demo needs ${program}. ${error.message}`);
        });
        if (succeeded(end)) return Buffer.concat(printed.stdout).toString().trimEnd();
        throw new CliError("failed", `${describeEnd(end, `${program} ${args[0]}`)}\n${Buffer.concat(printed.stderr)}`);
      },
    });
  } finally {
    over.abort();
    await Promise.allSettled(started);
    await rm(folder, { recursive: true, force: true });
  }
}

function environment(url: string, token: string, home: string): NodeJS.ProcessEnv {
  // Git's variables could lead to the person's index, and their settings could sign, filter or ignore.
  const inherited = Object.entries(process.env).filter(([name]) => !/^(?:CONSTELLATION|GIT)_/.test(name));
  const identity = ["AUTHOR", "COMMITTER"].flatMap((role) => [
    [`GIT_${role}_NAME`, "You"],
    [`GIT_${role}_EMAIL`, "you@example.com"],
  ]);
  return {
    ...Object.fromEntries([...inherited, ...identity]),
    ...networkSettings(),
    PATH: [dirname(process.execPath), process.env.PATH].join(delimiter),
    GIT_CONFIG_GLOBAL: devNull,
    GIT_CONFIG_NOSYSTEM: "1",
    XDG_CONFIG_HOME: home,
    CONSTELLATION_HOME: home,
    CONSTELLATION_URL: url,
    CONSTELLATION_TOKEN: token,
  };
}
