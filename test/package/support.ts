import { execFile } from "node:child_process";
import { cpSync, existsSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";

export const CHECKOUT = fileURLToPath(new URL("../..", import.meta.url));

/** The test's own environment, without the settings of whoever runs it. */
export const ENV = Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^CONSTELLATION_/.test(name)));

/** Standard output of a program that has to succeed. */
export async function run(cwd: string, program: string, args: string[], env = {}) {
  const options = { cwd, env: { ...ENV, ...env }, maxBuffer: 64 * 1024 * 1024 };
  const { stdout } = await promisify(execFile)(program, args, options).catch((error) => {
    throw new Error(`${error.message.slice(-4000)}\n${error.stdout}`);
  });
  return stdout;
}

export function copyFromCheckout(paths: string[], target: string) {
  for (const path of paths) cpSync(join(CHECKOUT, path), join(target, path), { recursive: true });
}

/** A new repository with one commit: the working tree as it is now, committed or not. */
export async function commitWorkingTree(target: string) {
  const listed = await run(CHECKOUT, "git", ["ls-files", "-z", "--cached", "--others", "--exclude-standard"]);
  copyFromCheckout(
    listed.split("\0").filter((path) => path && existsSync(join(CHECKOUT, path))),
    target,
  );
  const settings = ["-c", "user.name=test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"];
  for (const args of [["init"], ["add", "."], ["commit", "--no-verify", "-m", "Copy"]]) {
    await run(target, "git", [...settings, ...args]);
  }
}
