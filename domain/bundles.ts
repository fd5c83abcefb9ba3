import { createHash } from "node:crypto";
import { findDeniedPaths, redactFiles, refusal, refusePaths, requireFileCount, requireSizes } from "./bundle-checks.js";
import { ingest, type Redacted, vouchRedacted } from "./ingest.js";
import { LIMITS } from "./limits.js";
import { findMentions, type Mention } from "./mentions.js";
import { checkBundlePaths, normalizeBundlePath } from "./paths.js";
import { type Finding, redact } from "./redaction/index.js";
import type { GitState, LeftOut, NewBundle, RedactedLine } from "./schemas/bundles.js";
import type { Redaction } from "./schemas/common.js";

export interface PreparedFile {
  path: string;
  content: Uint8Array;
  sha256: string;
  /** What was redacted in its contents and its path. */
  found: Finding[];
  redactedLines: RedactedLine[];
  unlistedLines: number;
}

/** A bundle fit to store. It is plain data, so it can pass between threads. */
export interface PreparedBundle {
  title: Redacted;
  notes: Redacted | null;
  git: GitState | null;
  leftOut: LeftOut[];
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
const SUMMARY_LENGTH = 250;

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
  const git = request.git ? cleanGitState(request.git, clean) : null;
  const leftOut = (request.leftOut ?? []).map(({ path, reason }) => ({
    path: clean(path, "leftOut"),
    reason: clean(reason, "leftOut"),
  }));
  const files = prepareFiles(request.files);
  requireNamedFiles(git, files);

  const gitFields = git && [git.branch, git.commit, git.remote, git.dirty];
  const handOver = [git?.base, git?.commits, git?.uncommitted, ...leftOut].filter(Boolean);
  const digest = sha256(
    JSON.stringify([title, notes, gitFields, files.map((file) => [file.path, file.sha256]), ...handOver]),
  );
  const mentions = [...findMentions(title), ...findMentions(notes ?? "")];
  return {
    title,
    notes,
    git,
    leftOut,
    files,
    redactions,
    text: vouchRedacted(announcement(title, notes, files.length)),
    mentions: [...new Map(mentions.map((mention) => [`${mention.owner}/${mention.name}`, mention])).values()],
    digest,
  };
}

function cleanGitState(given: GitState, clean: (raw: string, where: string) => Redacted): GitState {
  const git = { ...given };
  for (const field of ["branch", "commit", "remote", "base", "uncommitted"] as const) {
    if (git[field]) git[field] = clean(git[field], `git.${field}`);
  }
  // A marker can be longer than what it replaces.
  const summary = (raw: string): string => clean(raw, "git.commits").slice(0, SUMMARY_LENGTH).toWellFormed();
  git.commits &&= git.commits.map(({ file, author, subject }) => ({
    file: clean(file, "git.commits"),
    author: summary(author),
    subject: summary(subject),
  }));
  return git;
}

function requireNamedFiles(git: GitState | null, files: PreparedFile[]): void {
  const paths = new Set(files.map(({ path }) => path));
  const named = [...(git?.commits ?? []).map(({ file }) => file), ...(git?.uncommitted ? [git.uncommitted] : [])];
  const faults = named
    .filter((path) => !paths.has(path))
    .map((path) => ({ path, reason: 'is named in "git", but is not among the files' }));
  if (faults.length > 0) throw refusal("invalid_request", faults, "Add the file, or do not name it.");
}

function prepareFiles(given: NewBundle["files"]): PreparedFile[] {
  requireFileCount(given.length);
  const decoded = decodeFiles(given);
  requireSizes(decoded.map(({ path, content }) => ({ path, bytes: content.length })));
  refusePaths(findDeniedPaths(decoded));

  let room: number = LIMITS.bundleListedLines;
  const files = redactFiles(decoded).map(({ path, content, found, lines }) => {
    const name = redact(normalizeBundlePath(path));
    const redactedLines = lines.slice(0, room);
    room -= redactedLines.length;
    const unlistedLines = lines.length - redactedLines.length;
    return {
      path: name.text,
      content,
      sha256: sha256(content),
      found: [...found, ...name.found],
      redactedLines,
      unlistedLines,
    };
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
