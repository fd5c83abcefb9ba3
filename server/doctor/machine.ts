import { constants, existsSync } from "node:fs";
import { access, stat, statfs } from "node:fs/promises";
import { join } from "node:path";
import satisfies from "semver/functions/satisfies.js";
import { shellWord } from "../../cli/output/format.js";
import manifest from "../../package.json" with { type: "json" };
import { type Finding, fail, ok, warn } from "./finding.js";

const SECRET_FILES = ["credentials.json", "operator-token", "postgres/password"];
const OTHERS = 0o077;
const LOW_DISK_MB = 500;

export function checkNode(version = process.versions.node): Finding {
  const supported = manifest.engines.node;
  return satisfies(version, supported, { includePrerelease: true })
    ? ok("Node", version)
    : fail("Node", `${version} is not supported.`, `Install a Node that matches ${supported}.`);
}

export async function checkHome(home: string): Promise<Finding[]> {
  const check = "Home folder";
  if (!existsSync(home)) return [ok(check, `${home} (not made yet)`)];
  const folder = await stat(home);
  if (!folder.isDirectory()) return [fail(check, `${home} is a file.`, "Set CONSTELLATION_HOME to a folder.")];
  await access(home, constants.R_OK | constants.W_OK | constants.X_OK);
  // Windows has no such modes.
  if (process.platform === "win32") return [ok(check, home)];

  const findings: Finding[] = [];
  for (const file of SECRET_FILES.map((name) => join(home, name)).filter(existsSync)) {
    if ((await stat(file)).mode & OTHERS)
      findings.push(fail(check, `${file} is open to other users.`, `chmod 600 ${shellWord(file)}`));
  }
  if (folder.mode & OTHERS)
    findings.push(warn(check, `${home} is open to other users.`, `chmod 700 ${shellWord(home)}`));
  const { bavail, bsize } = await statfs(home);
  const freeMb = Math.floor((bavail * bsize) / 2 ** 20);
  if (freeMb < LOW_DISK_MB) findings.push(warn(check, `Its disk has ${freeMb} MB free.`, "Make room on that disk."));
  return findings.length > 0 ? findings : [ok(check, `${home}, private`)];
}
