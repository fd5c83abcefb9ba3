import { randomUUID } from "node:crypto";
import { chmodSync, lstatSync, mkdirSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import type { ConstellationClient } from "../../client/client.js";
import { ConstellationError } from "../../domain/errors.js";
import { checkBundlePaths, normalizeBundlePath } from "../../domain/paths.js";
import type { Manifest } from "../../domain/schemas/bundles.js";
import { type DownloadedFile, type DownloadOptions, downloadFiles, selectFiles } from "../../git/apply/download.js";
import { CliError } from "../failures/errors.js";

export interface WriteOptions extends DownloadOptions {
  /** Replaces files that are already there. */
  force?: boolean;
}

/**
 * Writes a bundle's files under `folder`, and returns their paths in the bundle. It follows no link below `folder`,
 * and changes nothing unless every file has arrived intact and has a place to go.
 */
export async function writeBundle(
  client: ConstellationClient,
  manifest: Manifest,
  folder: string,
  options: WriteOptions = {},
): Promise<string[]> {
  const root = resolve(folder);
  const paths = selectFiles(manifest, options.paths).map(({ path }) => path);
  requireClearWay(root, paths, options.force);
  const files = await downloadFiles(client, manifest, options);
  // The download may have taken minutes.
  requireClearWay(root, paths, options.force);
  putInPlace(root, files);
  return paths;
}

function requireClearWay(root: string, paths: string[], force = false): void {
  const denied = checkBundlePaths(paths);
  if (denied.length > 0) {
    const causes = denied.map(({ path, reason }) => `${JSON.stringify(path)} ${reason}`);
    throw new ConstellationError("path_denied", `Nothing was written: ${causes.join("; ")}.`);
  }
  if (statSync(root, { throwIfNoEntry: false })?.isDirectory() === false) {
    throw new CliError("in_the_way", `Nothing was written: ${root} is not a folder.`);
  }
  const obstacles = new Set(paths.flatMap((path) => obstacleTo(root, path) ?? []));
  if (obstacles.size > 0) {
    throw new CliError("in_the_way", `Nothing was written: ${[...obstacles].join("; ")}. Choose another folder.`);
  }
  const existing = force ? [] : paths.filter((path) => lstatSync(placeOf(root, path), { throwIfNoEntry: false }));
  if (existing.length === 0) return;
  const names = existing.map((path) => JSON.stringify(path)).join(", ");
  throw new CliError(
    "file_exists",
    `Nothing was written: ${root} already has ${names}. Choose another folder, or overwrite with --force.`,
  );
}

function obstacleTo(root: string, path: string): string | undefined {
  const names = normalizeBundlePath(path).split("/");
  for (let depth = 1; depth <= names.length; depth++) {
    const part = names.slice(0, depth).join("/");
    const entry = lstatSync(join(root, part), { throwIfNoEntry: false });
    if (!entry) break;
    if (entry.isSymbolicLink()) return `${JSON.stringify(part)} is a symbolic link, which is never written through`;
    if (depth < names.length && !entry.isDirectory()) return `${JSON.stringify(part)} is not a folder`;
    if (depth === names.length && !entry.isFile()) return `${JSON.stringify(part)} is there, and is not a file`;
  }
  return undefined;
}

/** Writes every file under a passing name first, so that a full disk or a locked folder leaves nothing behind. */
function putInPlace(root: string, files: DownloadedFile[]): void {
  const made: string[] = [];
  try {
    const moves = files.map(({ path, content }) => {
      const place = placeOf(root, path);
      const draft = join(dirname(place), `.constellation-${randomUUID()}`);
      const newFolder = mkdirSync(dirname(place), { recursive: true });
      made.push(newFolder ?? draft);
      writeFileSync(draft, content, { flag: "wx" });
      const replaced = lstatSync(place, { throwIfNoEntry: false });
      if (replaced) chmodSync(draft, replaced.mode & 0o777);
      return { draft, place };
    });
    for (const { draft, place } of moves) renameSync(draft, place);
  } catch (error) {
    for (const path of made) rmSync(path, { recursive: true, force: true });
    throw error;
  }
}

function placeOf(root: string, path: string): string {
  return join(root, normalizeBundlePath(path));
}
