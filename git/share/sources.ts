import { existsSync, lstatSync, readlinkSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join, parse, relative, resolve, sep } from "node:path";
import { refusePaths, requireFileCount } from "../../domain/bundle-checks.js";
import { LocalError } from "../../domain/local-error.js";
import { checkBundlePaths, type RefusedPath } from "../../domain/paths.js";
import { findCheckout } from "../run.js";
import { filesUnder, isWithin } from "./folders.js";
import type { Omissions } from "./omissions.js";

/** A file on this machine, and its path in the bundle. */
export interface Source {
  path: string;
  location: string;
  bytes: number;
}

export interface Search {
  cwd: string;
  /** The checkout, or else the current folder. */
  project: string;
  omissions: Omissions;
}

/** The files that the typed files and folders stand for, each once. None is opened. */
export async function findSources(typedPaths: string[], { cwd, project, omissions }: Search): Promise<Source[]> {
  const sources = new Map<string, Source>();
  const add = (base: string, location: string): void => {
    const path = pathIn(base, location);
    if (omissions.exclusionOf(path)) return;
    sources.set(location, { path, location, bytes: statSync(location).size });
    requireFileCount(sources.size);
  };

  for (const typed of typedPaths) {
    const place = locate(typed, cwd, project);
    const entry = statSync(place);
    const base = isWithin(project, place)
      ? project
      : ((await findCheckout(entry.isDirectory() ? place : dirname(place))) ?? dirname(place));
    if (entry.isFile()) {
      add(base, place);
      continue;
    }
    if (!entry.isDirectory()) throw new LocalError("invalid_request", `${typed} is not a file or a folder.`);
    let found = false;
    for await (const location of filesUnder(place, base)) {
      const reason = whyLeftOut(location, [base, realpathSync.native(place)]);
      if (reason) omissions.add(pathIn(base, location), reason);
      else add(base, location);
      found ||= !reason;
    }
    if (!found) {
      const advice = "It is empty, or its files are ignored or are links; to share those, name each one.";
      throw new LocalError("invalid_request", `The folder ${typed} has no file to share. ${advice}`);
    }
  }
  return [...sources.values()];
}

function pathIn(base: string, location: string): string {
  return relative(base, location).split(sep).join("/");
}

function locate(typed: string, cwd: string, project: string): string {
  const path = resolve(cwd, typed);
  if (typed === "" || !existsSync(path)) {
    throw new LocalError("not_found", `There is no file or folder ${JSON.stringify(typed)} (looked from ${cwd}).`);
  }
  if (isWithin(project, path)) return path;
  // The way to the project may itself lead through a link.
  return statSync(path).isDirectory()
    ? realpathSync.native(path)
    : join(realpathSync.native(dirname(path)), basename(path));
}

/** For what was found in a folder, which nobody chose by name. */
function whyLeftOut(location: string, bounds: string[]): string | undefined {
  if (!existsSync(location)) return location.includes("\ufffd") ? "its name is not UTF-8" : "it is a broken link";
  const entry = statSync(location);
  if (!entry.isFile()) return entry.isDirectory() ? "it links to a folder" : "it is not a regular file";
  const target = realpathSync.native(location);
  // A link to a secret is kept, so that the bundle is refused.
  if (bounds.some((folder) => isWithin(folder, target)) || deniedOrigin(location)) return undefined;
  return "it links to a file outside the project; name it to share it";
}

/** Sources whose path in the bundle is harmless, but whose place on this machine or link target is not. */
export function findDeniedOrigins(sources: Source[]): RefusedPath[] {
  return sources.flatMap(({ path, location }) => {
    const origin = checkBundlePaths([path]).length === 0 && deniedOrigin(location);
    return origin ? { path, reason: `is really ${JSON.stringify(origin.path)}, and that ${origin.reason}` } : [];
  });
}

/** For a file that is shared in another way than as a file, such as the notes. */
export function refuseDeniedOrigin(file: string): void {
  const denied = deniedOrigin(resolve(file));
  if (denied) refusePaths([denied]);
}

function deniedOrigin(location: string): RefusedPath | undefined {
  for (let step = location; ; ) {
    const real = join(realpathSync.native(dirname(step)), basename(step));
    for (const path of [step, real]) {
      const [denied] = checkBundlePaths([path.slice(parse(path).root.length)]);
      if (denied) return { path, reason: denied.reason };
    }
    if (!lstatSync(real).isSymbolicLink()) break;
    const next = resolve(dirname(real), readlinkSync(real));
    // `resolve` and the system read ".." after a link differently.
    step =
      existsSync(next) && realpathSync.native(next) === realpathSync.native(real) ? next : realpathSync.native(real);
  }
  return undefined;
}
