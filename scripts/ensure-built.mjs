// Installs and builds if that is needed, so that `npm start` and `npm test` work in a fresh clone and after a pull.
// It runs before anything is installed, so it uses Node alone.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { fingerprintOf } from "./fingerprint.mjs";
import { restoreGlobalFolder } from "./global-git-install.mjs";

const STAMP = "dist/.built-from";

/** @param {string} path */
const readJson = (path) => JSON.parse(readFileSync(path, "utf8"));

/** @returns {boolean} */
function isInstalled() {
  if (!existsSync("node_modules/.package-lock.json")) return false;
  const installed = readJson("node_modules/.package-lock.json").packages;
  return Object.entries(readJson("package-lock.json").packages).every(
    ([path, { version, optional }]) => path === "" || optional || installed[path]?.version === version,
  );
}

/**
 * @param {string} doing
 * @param {string} program
 * @param {string[]} args
 * @returns {void}
 */
function run(doing, program, args) {
  console.error(`${doing}…`);
  // Standard output is left to the command that follows, such as `npm pack --json`.
  const { status } = spawnSync(program, args, { stdio: ["ignore", 2, 2] });
  if (status !== 0) process.exit(status ?? 1);
}

restoreGlobalFolder();
if (!isInstalled()) {
  // npm hands the options of the command that runs this script on to this one.
  const intoThisFolder = ["--global=false", "--location=project", "--dry-run=false"];
  run("Installing packages", "npm", ["ci", ...intoThisFolder, "--include=dev", "--ignore-scripts", "--no-audit"]);
}

const fingerprint = fingerprintOf([...readJson("tsconfig.json").include, "web"]);
if (!existsSync(STAMP) || readFileSync(STAMP, "utf8") !== fingerprint) {
  run("Building", process.execPath, ["scripts/build.mjs"]);
  writeFileSync(STAMP, fingerprint);
}
