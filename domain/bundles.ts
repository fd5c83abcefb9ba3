import { createHash } from "node:crypto";
import { findDeniedPaths, redactFiles, refusal, refusePaths, requireFileCount, requireSizes } from "./bundle-checks.js";
import { ingest, type Redacted, vouchRedacted } from "./ingest.js";
import { findMentions, type Mention } from "./mentions.js";
import { checkBundlePaths, normalizeBundlePath } from "./paths.js";
import { type Finding, redact } from "./redaction/index.js";
import type { GitState, NewBundle } from "./schemas/bundles.js";
import type { Redaction } from "./schemas/common.js";

export interface PreparedFile {
  path: string;
  content: Uint8Array;
  sha256: string;
  /** What was redacted in its contents and its path. */
  found: Finding[];
}

/** A bundle fit to store. It is plain data, so it can pass between threads. */
export interface PreparedBundle {
  title: Redacted;
  notes: Redacted | null;
  git: GitState | null;
  /** In the manifest's order: by the bytes of their paths. */
  files: PreparedFile[];
  /** Those outside the files. */
  redactions: Redaction[];
  /** The message that publishes it. */
  text: Redacted;
  /** In the title and the whole of the notes, of which `text` may hold only the start. */
  mentions: Mention[];
  /** Stands for all of it, as redacted. */
  digest: string;
}

const NOTES_IN_MESSAGE = 1500;

/**
 * Checks a bundle and redacts everything in it. A refusal names every path that is at fault in that way.
 * It can take seconds for each 10 MiB, so a server runs a large one on another thread.
 */
export function prepareBundle(request: NewBundle): PreparedBundle {
  const redactions: Redaction[] = [];
  const clean = (raw: string, where: string): Redacted => {
    const ingested = ingest(raw, where);
    redactions.push(...ingested.redactions);
    return ingested.text;
  };
  const title = clean(request.title, "title");
  const notes = request.notes?.trim() ? clean(request.notes, "notes") : null;
  const git = request.git ? { ...request.git } : null;
  for (const field of ["branch", "commit", "remote"] as const) {
    if (git?.[field]) git[field] = clean(git[field], `git.${field}`);
  }
  const files = prepareFiles(request.files);

  const gitFields = git && [git.branch, git.commit, git.remote, git.dirty];
  const digest = sha256(JSON.stringify([title, notes, gitFields, files.map((file) => [file.path, file.sha256])]));
  const mentions = [...findMentions(title), ...findMentions(notes ?? "")];
  return {
    title,
    notes,
    git,
    files,
    redactions,
    text: vouchRedacted(announcement(title, notes, files.length)),
    mentions: [...new Map(mentions.map((mention) => [`${mention.owner}/${mention.name}`, mention])).values()],
    digest,
  };
}

function prepareFiles(given: NewBundle["files"]): PreparedFile[] {
  requireFileCount(given.length);
  const decoded = decodeFiles(given);
  requireSizes(decoded.map(({ path, content }) => ({ path, bytes: content.length })));
  refusePaths(findDeniedPaths(decoded));

  const files = redactFiles(decoded).map(({ path, content, found }) => {
    const name = redact(normalizeBundlePath(path));
    return { path: name.text, content, sha256: sha256(content), found: [...found, ...name.found] };
  });
  // Two paths that differed only in a credential are now the same.
  refusePaths(checkBundlePaths(files.map(({ path }) => path)));
  return files.sort((a, b) => Buffer.compare(Buffer.from(a.path), Buffer.from(b.path)));
}

function decodeFiles(given: NewBundle["files"]): { path: string; content: Uint8Array }[] {
  const faults = given.flatMap(({ path, content, encoding }) => {
    if (encoding === "base64") return isBase64(content) ? [] : { path, reason: "is not valid base64" };
    return content.isWellFormed() ? [] : { path, reason: "holds half of a surrogate pair" };
  });
  if (faults.length > 0) {
    throw refusal("invalid_request", faults, 'Send text as it is, and other bytes in standard "base64".');
  }
  return given.map(({ path, content, encoding }) => ({ path, content: Buffer.from(content, encoding) }));
}

/** Node's decoder skips what it cannot read, which would store other bytes than were meant. Line breaks are fine. */
function isBase64(text: string): boolean {
  const joined = text.replace(/\r?\n/g, "");
  const padding = joined.length % 4 === 0 ? Number(joined.endsWith("=")) + Number(joined.endsWith("==")) : 0;
  return joined.length % 4 !== 1 && !/[^A-Za-z0-9+/]/.test(joined.slice(0, joined.length - padding));
}

function announcement(title: string, notes: string | null, fileCount: number): string {
  const heading = `${title} (bundle of ${fileCount} ${fileCount === 1 ? "file" : "files"})`;
  if (notes === null) return heading;
  const characters = [...notes.trim()];
  const more = characters.length > NOTES_IN_MESSAGE ? "…\n(The notes go on in the bundle.)" : "";
  return `${heading}\n\n${characters.slice(0, NOTES_IN_MESSAGE).join("")}${more}`;
}

function sha256(data: string | Uint8Array): string {
  return createHash("sha256").update(data).digest("hex");
}
