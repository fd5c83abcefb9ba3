import { existsSync, lstatSync, readdirSync, readFileSync } from "node:fs";
import { dirname, isAbsolute, join, relative, sep } from "node:path";
import ignore, { type Ignore } from "ignore";
import { findCheckout, listWithGit } from "../run.js";

interface IgnoreFile {
  folder: string;
  rules: Ignore;
}

export function isWithin(folder: string, path: string): boolean {
  const route = relative(folder, path);
  return route.split(sep)[0] !== ".." && !isAbsolute(route);
}

/**
 * Everything under `folder` that is not ignored, except folders; links are not followed. In a checkout git decides.
 * Elsewhere the .gitignore files do, from `top` down.
 */
export async function* filesUnder(folder: string, top: string): AsyncGenerator<string> {
  if (await findCheckout(folder)) return yield* filesInCheckout(folder);
  const above: IgnoreFile[] = [];
  for (let parent = folder; parent !== top && isWithin(top, parent); ) {
    parent = dirname(parent);
    above.unshift(...ignoreFileOf(parent));
  }
  yield* plainFiles(folder, above);
}

async function* filesInCheckout(folder: string): AsyncGenerator<string> {
  for (const name of await listWithGit(folder, "--cached", "--others")) {
    const path = join(folder, name.replace(/\/$/, ""));
    const entry = existsSync(join(dirname(path), sep)) ? lstatSync(path, { throwIfNoEntry: false }) : undefined;
    if (entry?.isDirectory()) {
      if (isCheckout(path)) yield* filesInCheckout(path);
    } else if (entry || name.includes("\ufffd")) {
      // A file that is tracked but deleted is passed over. One whose name is not UTF-8 must not be.
      yield path;
    }
  }
}

async function* plainFiles(folder: string, above: IgnoreFile[]): AsyncGenerator<string> {
  const ignoreFiles = [...above, ...ignoreFileOf(folder)];
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    const path = join(folder, entry.name);
    if (entry.name === ".git" || isIgnored(path, entry.isDirectory(), ignoreFiles)) continue;
    if (!entry.isDirectory()) yield path;
    else if (isCheckout(path) && (await findCheckout(path))) yield* filesInCheckout(path);
    else yield* plainFiles(path, ignoreFiles);
  }
}

function isCheckout(folder: string): boolean {
  return existsSync(join(folder, ".git"));
}

function ignoreFileOf(folder: string): IgnoreFile[] {
  const file = join(folder, ".gitignore");
  if (!existsSync(file)) return [];
  return [{ folder, rules: ignore({ allowRelativePaths: true }).add(new TextDecoder().decode(readFileSync(file))) }];
}

/** The nearest .gitignore that speaks of the path decides. */
function isIgnored(path: string, isFolder: boolean, ignoreFiles: IgnoreFile[]): boolean {
  const verdicts = ignoreFiles.map(({ folder, rules }) => rules.test(relative(folder, path) + (isFolder ? "/" : "")));
  return verdicts.findLast(({ ignored, unignored }) => ignored || unignored)?.ignored ?? false;
}
