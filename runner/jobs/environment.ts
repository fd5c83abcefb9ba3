import { mkdir, writeFile } from "node:fs/promises";
import { delimiter, join } from "node:path";
import { shellWord } from "../../domain/wording.js";

/** Who acts in Constellation, and on what; and what would lead git from a worktree back to the person's checkout. */
const NOT_INHERITED =
  /^(?:CONSTELLATION_(?:\w*TOKEN|HOME|URL|JOB|TASK|TASK_TITLE|THREAD|CHANNEL|CLAIM|ROLE|REPORT|WORKER)|GIT_(?:DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|PREFIX))$/;

/** `env` without anything by which a child process could act as the person, under whatever name it holds a token. */
export function withoutPerson(env: NodeJS.ProcessEnv, tokens: string[]): NodeJS.ProcessEnv {
  const isSafe = ([name, value]: [string, string | undefined]): boolean =>
    !NOT_INHERITED.test(name) && !tokens.some((token) => value?.includes(token));
  return Object.fromEntries(Object.entries(env).filter(isSafe));
}

/** Lets runs type `constellation`, also where the person has not put it on their PATH. */
export async function withCli(env: NodeJS.ProcessEnv, folder: string, cli: string[]): Promise<NodeJS.ProcessEnv> {
  const bin = join(folder, "bin");
  await mkdir(bin, { recursive: true });
  await writeFile(join(bin, "constellation"), `#!/bin/sh\nexec ${cli.map(shellWord).join(" ")} "$@"\n`, {
    mode: 0o700,
  });
  return { ...env, PATH: [env.PATH, bin].filter(Boolean).join(delimiter) };
}

/** For the set-up and the check, and with more for a run. Without a home of its own, the CLI would find the person's. */
export function slotEnvironment(env: NodeJS.ProcessEnv, folder: string, number: number): NodeJS.ProcessEnv {
  return { ...env, CONSTELLATION_WORKER: String(number), CONSTELLATION_HOME: join(folder, `home-${number}`) };
}
