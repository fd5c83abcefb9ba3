import { isUtf8 } from "node:buffer";
import { readFile, realpath } from "node:fs/promises";
import {
  type BundleFile,
  findDeniedPaths,
  redactFiles,
  refusePaths,
  requireSizes,
} from "../../domain/bundle-checks.js";
import { LIMITS } from "../../domain/limits.js";
import { LocalError } from "../../domain/local-error.js";
import { isPatch } from "../../domain/patches/parse.js";
import type { NewBundle } from "../../domain/schemas/bundles.js";
import { findCheckout, readGitState } from "../run.js";
import { Omissions } from "./omissions.js";
import { findDeniedOrigins, findSources } from "./sources.js";
import { collectWork } from "./work.js";

export interface BundleRequest {
  title: string;
  notes?: string;
  /** Files and folders, absolute or relative to `cwd`. */
  paths?: string[];
  /** Adds the commits that are not pushed and the uncommitted changes. */
  diff?: boolean;
  /** The same, with the commits after this one. */
  base?: string;
  /** Globs, as in a `.gitignore` at the top of the project. */
  exclude?: string[];
  cwd: string;
  signal?: AbortSignal;
}

export interface Collected {
  bundle: NewBundle;
  /** What the sender should know beyond what the manifest says. */
  warnings: string[];
}

export class NothingToShare extends LocalError {}

/** Reads a bundle from this machine. Throws what the server would refuse the files for, before anything is sent. */
export async function collectBundle(request: BundleRequest): Promise<Collected> {
  const { title, notes, paths = [], base, diff = base !== undefined, cwd, signal } = request;
  const warnings: string[] = [];
  const warn = (text: string): void => void warnings.push(text);
  const omissions = new Omissions(request.exclude);
  const folder = await realpath(cwd);
  const checkout = await findCheckout(folder);
  if (diff && checkout === undefined) {
    throw new LocalError(
      "invalid_request",
      "A diff needs a git checkout, and git finds none here. Name files instead.",
    );
  }
  const state = checkout === undefined ? undefined : await readGitState(checkout);
  const sources = await findSources(paths, { cwd: folder, project: checkout ?? folder, omissions });
  const taken = sources.map(({ path }) => path);
  const work =
    diff && checkout
      ? await collectWork({ checkout, head: state?.commit, base, omissions, taken, warn, signal })
      : undefined;
  const patches = work?.files ?? [];
  const leftOut = omissions.list();
  if (patches.length === 0 && (work || sources.length === 0)) {
    const nothing = work ? "Nothing is uncommitted or unpushed" : "There is nothing to share";
    const cause = leftOut.length > 0 ? `${nothing}, apart from what is left out.` : `${nothing}.`;
    if (sources.length === 0)
      throw new NothingToShare("invalid_request", `${cause} Name files, or give a base to share the commits after it.`);
    warn(`${cause} The bundle has no patch.`);
  }
  for (const glob of omissions.unusedGlobs()) warn(`Nothing matches ${glob}. Globs count from the top of the project.`);
  if (leftOut.length > LIMITS.bundleLeftOut) {
    throw new LocalError(
      "too_large",
      `A bundle lists at most ${LIMITS.bundleLeftOut} paths as left out. Exclude their folders instead.`,
    );
  }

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
  return { bundle: { title, notes, files: encoded, git: state && { ...state, ...work?.git }, leftOut }, warnings };
}

export function isText(content: Uint8Array): boolean {
  return isUtf8(content) && !content.includes(0);
}
