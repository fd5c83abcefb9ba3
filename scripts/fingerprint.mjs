import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";

/**
 * Changes with any file in these folders, and with the build's own scripts, settings and packages.
 * @param {string[]} folders
 * @returns {string}
 */
export function fingerprintOf(folders) {
  const hash = createHash("sha256");
  const files = [...folders, "scripts"]
    .filter(existsSync)
    .flatMap((folder) => readdirSync(folder, { recursive: true }).map((file) => `${folder}/${file}`));
  for (const file of [...files.sort(), "package.json", "package-lock.json", "tsconfig.json"]) {
    if (statSync(file).isFile()) hash.update(file).update(readFileSync(file));
  }
  return hash.digest("hex");
}
