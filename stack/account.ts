import { readFile, realpath, stat } from "node:fs/promises";
import { dirname } from "node:path";
import { StackError } from "./error.js";

export interface Account {
  name: string;
  uid: number;
  gid: number;
}

/** The account that Postgres runs under when we are root, which it refuses to be. Otherwise undefined. */
export async function postgresAccount(): Promise<Account | undefined> {
  if (process.getuid?.() !== 0) return undefined;
  if (process.platform === "linux") {
    const users = (await readFile("/etc/passwd", "utf8")).split("\n").map((line) => line.split(":"));
    for (const name of ["postgres", "nobody"]) {
      const user = users.find((fields) => fields[0] === name);
      if (user) return { name, uid: Number(user[2]), gid: Number(user[3]) };
    }
  }
  throw new StackError(
    "Postgres does not run as root, and there is no account to run it under. " +
      "Run Constellation as a normal user (without sudo), or set DATABASE_URL to a Postgres server.",
  );
}

/** Whether the account may pass through every existing folder on the way to `path`. */
export async function canReach(account: Account, path: string): Promise<boolean> {
  const real = await realpath(path).catch(() => undefined);
  if (real !== undefined) {
    if (real !== path && !(await canReach(account, real))) return false;
    const { uid, gid, mode } = await stat(real);
    const search = uid === account.uid ? 0o100 : gid === account.gid ? 0o010 : 0o001;
    if (!(mode & search)) return false;
  }
  return dirname(path) === path || canReach(account, dirname(path));
}
