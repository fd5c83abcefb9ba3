import type { ConstellationClient } from "../../client/client.js";
import { findDeniedPaths } from "../../domain/bundle-checks.js";
import { type Commit, isObjectId, parseCommitFile } from "../../domain/patches/commit.js";
import { parsePatch, type Section } from "../../domain/patches/parse.js";
import { isLost, markedLines } from "../../domain/patches/restore.js";
import type { Manifest, RedactedLine } from "../../domain/schemas/bundles.js";
import { type DownloadedFile, type DownloadOptions, downloadFiles } from "./download.js";
import { notApplied, refuseDenied } from "./refusals.js";

export interface Patch {
  /** Its path in the bundle. */
  file: string;
  sections: Section[];
  /** The lines that it should add, but redaction changed. */
  lost: RedactedLine[];
}

/** The work that a bundle hands over. */
export interface Contents {
  /** Each after its parents. */
  commits: (Patch & { commit: Commit })[];
  uncommitted?: Patch;
  /** The sender's last commit, if the bundle names one. */
  head?: string;
}

export async function readContents(
  client: ConstellationClient,
  manifest: Manifest,
  onProgress?: DownloadOptions["onProgress"],
): Promise<Contents> {
  const commitPaths = manifest.git?.commits?.map(({ file }) => file) ?? [];
  const uncommittedPath = findUncommitted(manifest);
  const paths = [...commitPaths, ...(uncommittedPath ? [uncommittedPath] : [])];
  if (paths.length === 0) {
    throw notApplied(
      "no_diff",
      "this bundle holds files, and no commits or uncommitted changes. Get the files instead.",
    );
  }
  const files = await downloadFiles(client, manifest, { paths, onProgress });
  refuseDenied(findDeniedPaths(files));
  const fileAt = (path: string): DownloadedFile => {
    const file = files.find((file) => file.path === path);
    if (file) return file;
    throw notApplied("damaged", `the bundle has no file ${JSON.stringify(path)}. Ask for it to be shared again.`);
  };

  const commits = commitPaths.map(fileAt).map((file) => {
    const parsed = parseCommitFile(file.content);
    if (parsed) return { commit: parsed.commit, ...patchOf(file, parsed.patch) };
    throw notApplied("damaged", `${JSON.stringify(file.path)} is no commit. Ask for it to be shared again.`);
  });
  const head = commits.at(-1)?.commit.id ?? manifest.git?.commit;
  if (head !== undefined && !isObjectId(head)) {
    throw notApplied("damaged", `the bundle's commit, ${JSON.stringify(head)}, is not the full id of one.`);
  }
  return { commits, head, uncommitted: uncommittedPath === undefined ? undefined : patchOf(fileAt(uncommittedPath)) };
}

export function holdsWork(manifest: Manifest): boolean {
  return Boolean(manifest.git?.commits?.length) || findUncommitted(manifest) !== undefined;
}

/** Without a list of commits, only its name tells the patch from other files. It got the first name that was free. */
function findUncommitted({ git, files }: Manifest): string | undefined {
  if (git?.commits || git?.uncommitted) return git.uncommitted;
  const paths = new Set(files.map(({ path }) => path));
  let found = paths.has("uncommitted.patch") ? "uncommitted.patch" : undefined;
  for (let number = 2; paths.has(`uncommitted-${number}.patch`); number++) found = `uncommitted-${number}.patch`;
  return found;
}

function patchOf({ path, content, redacted, redactedLines, unlistedLines }: DownloadedFile, patch = content): Patch {
  const sections = parsePatch(patch);
  // Only the manifest's list tells a marker that redaction left from one that was in the source.
  const isListed = !redacted || (redactedLines && !unlistedLines);
  return { file: path, sections, lost: isListed ? (redactedLines ?? []).filter(isLost) : markedLines(sections) };
}
