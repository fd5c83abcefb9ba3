import { isUtf8 } from "node:buffer";
import { readFile, realpath } from "node:fs/promises";
import {
  type BundleFile,
  findDeniedPaths,
  redactFiles,
  refusePaths,
  requireSizes,
} from "../../domain/bundle-checks.js";
import { isPatch } from "../../domain/patches/parse.js";
import type { NewBundle } from "../../domain/schemas/bundles.js";
import { CliError } from "../failures/errors.js";
import { uncommittedPatch } from "./diff.js";
import { askGit, findCheckout, isUnpushed, readGitState } from "./git.js";
import { findDeniedOrigins, findSources, type Source } from "./sources.js";

export interface BundleRequest {
  title: string;
  notes?: string;
  /** Files and folders, absolute or relative to `cwd`. */
  paths?: string[];
  /** Adds the uncommitted changes as a patch. */
  diff?: boolean;
  cwd?: string;
}

export interface Collected {
  bundle: NewBundle;
  /** What the sender should know, such as what was left out. */
  warnings: string[];
}

/** Reads a bundle from this machine. Throws what the server would refuse the files for, before anything is sent. */
export async function collectBundle({ title, notes, paths = [], diff, cwd = "." }: BundleRequest): Promise<Collected> {
  const warnings: string[] = [];
  const warn = (text: string): void => void warnings.push(text);
  const folder = await realpath(cwd);
  const checkout = await findCheckout(folder);
  const sources = await findSources(paths, { cwd: folder, project: checkout ?? folder, warn });
  const patches = diff ? await patchOf(checkout, sources, warn) : [];

  requireSizes([...sources, ...patches.map(({ path, content }) => ({ path, bytes: content.length }))]);
  const files: BundleFile[] = [];
  for (const { path, location } of sources) files.push({ path, content: await readFile(location) });
  files.push(...patches);
  refusePaths([...findDeniedPaths(files), ...findDeniedOrigins(sources)]);
  // Only for the refusal. Text is left to the server, which redacts it and records that it did.
  redactFiles(files.filter((file) => !isText(file.content) || isPatch(file)));

  const encoded = files.map(({ path, content }) => ({
    path,
    content: Buffer.from(content).toString("base64"),
    encoding: "base64" as const,
  }));
  const git = checkout === undefined ? undefined : await readGitState(checkout);
  return { bundle: { title, notes, files: encoded, git }, warnings };
}

export function isText(content: Uint8Array): boolean {
  return isUtf8(content) && !content.includes(0);
}

async function patchOf(
  checkout: string | undefined,
  beside: Source[],
  warn: (text: string) => void,
): Promise<BundleFile[]> {
  if (checkout === undefined) {
    throw new CliError("invalid_request", "A diff needs a git checkout, and git finds none here. Name files instead.");
  }
  const content = await uncommittedPatch(checkout, warn);
  if (content.length === 0) {
    if (beside.length === 0) throw new CliError("invalid_request", "Nothing is uncommitted. Name files to share.");
    warn("Nothing is uncommitted, so there is no patch.");
    return [];
  }
  if ((await askGit(checkout, "remote")) && (await isUnpushed(checkout))) {
    warn("The patch starts from a commit that is not pushed. Push it, or others may be unable to apply the patch.");
  }
  const taken = new Set(beside.map(({ path }) => path.toLowerCase()));
  let path = "uncommitted.patch";
  for (let number = 2; taken.has(path); number++) path = `uncommitted-${number}.patch`;
  return [{ path, content }];
}
