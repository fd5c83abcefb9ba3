import { ConstellationError } from "./errors.js";
import { LIMITS } from "./limits.js";
import { isPatch } from "./patches/parse.js";
import { redactPatch } from "./patches/redact.js";
import { checkBundlePaths, pathsInPatch, type RefusedPath } from "./paths.js";
import { type RedactedFile, redactFile } from "./redaction/bytes.js";
import { redact } from "./redaction/index.js";
import type { RedactedLine } from "./schemas/bundles.js";

// What refuses a bundle. The server decides; a client asks first, so that a refused file never leaves its machine.

export interface BundleFile {
  path: string;
  content: Uint8Array;
}

const MIB = 1024 * 1024;
const PATH_SHOWN = 1100;
/** Only a patch can name more paths than this. */
const PATHS_NAMED = 2 * LIMITS.bundleFiles;
/** A changed binary file is in a patch twice: before and after. */
const UNPACKED_BYTES = 2 * LIMITS.bundleBytes;

export function requireFileCount(count: number): void {
  if (count === 0)
    throw new ConstellationError("invalid_request", "A bundle needs a file. Add one, or send a message.");
  if (count <= LIMITS.bundleFiles) return;
  throw new ConstellationError(
    "too_large",
    `A bundle holds at most ${LIMITS.bundleFiles} files, and this one has more. Share fewer at once.`,
  );
}

export function requireSizes(files: { path: string; bytes: number }[]): void {
  requireFileCount(files.length);
  const large = files.filter(({ bytes }) => bytes > LIMITS.bundleFileBytes);
  if (large.length > 0) {
    const faults = large.map(({ path, bytes }) => ({ path, reason: `is ${mebibytes(bytes)}` }));
    throw refusal("too_large", faults, `A file holds at most ${mebibytes(LIMITS.bundleFileBytes)}.`);
  }
  const total = files.reduce((sum, { bytes }) => sum + bytes, 0);
  if (total <= LIMITS.bundleBytes) return;
  throw new ConstellationError(
    "too_large",
    `The files are ${mebibytes(total)} in all, and a bundle holds ${mebibytes(LIMITS.bundleBytes)}. Share fewer at once.`,
  );
}

/** The denied paths among the files' own, and among those that their patches touch. */
export function findDeniedPaths(files: BundleFile[]): RefusedPath[] {
  const inPatches = files.filter(isPatch).flatMap((patch) =>
    pathsInPatch(new TextDecoder().decode(patch.content))
      // One at a time, since a patch may well rename "a" to "A".
      .flatMap((path) => checkBundlePaths([path]))
      .map(({ path, reason }) => ({ path, reason: `${reason} (inside ${JSON.stringify(shownPath(patch.path))})` })),
  );
  // Several commits may touch one path.
  return [
    ...checkBundlePaths(files.map(({ path }) => path)),
    ...new Map(inPatches.map((denied) => [denied.path, denied])).values(),
  ];
}

export function refusePaths(denied: RefusedPath[]): void {
  if (denied.length === 0) return;
  throw refusal("path_denied", denied, "Leave these out.");
}

/** Redacts each file, and refuses them all if one holds a credential that cannot be taken out. */
export function redactFiles<File extends BundleFile>(files: File[]): (File & Pick<RedactedFile, "found" | "lines">)[] {
  const allowance = { unpackedBytes: UNPACKED_BYTES };
  const faults: RefusedPath[] = [];
  const redacted = files.map((file) => {
    const { bytes, found, lines, binary } = isPatch(file)
      ? redactPatch(file.content, allowance)
      : redactFile(file.content);
    if (binary && found.length > 0) {
      const kinds = [...new Set(found.map(({ kind }) => kind))].join(", ");
      for (const [path, where] of placesByPath(file.path, lines)) {
        faults.push({ path, reason: `holds a credential (${kinds}) in data that is not UTF-8 text${where}` });
      }
    }
    return { ...file, content: bytes, found, lines };
  });
  if (faults.length === 0) return redacted;
  throw refusal(
    "secret_in_binary",
    faults,
    "Redacting could corrupt it: remove the credential, or leave the file out.",
  );
}

/** In a patch, the files at fault are those that it changes. */
function placesByPath(file: string, lines: RedactedLine[]): Map<string, string> {
  const places = new Map<string, string>();
  for (const { path, line } of lines) {
    const inside = path === undefined ? "" : ` (inside ${JSON.stringify(shownPath(file))})`;
    if (!places.has(path ?? file)) places.set(path ?? file, `${line > 0 ? `, first on line ${line}` : ""}${inside}`);
  }
  return places;
}

/** An error that names each path. A credential in a path is not repeated. */
export function refusal(code: ConstellationError["code"], faults: RefusedPath[], advice: string): ConstellationError {
  const named = faults
    .slice(0, PATHS_NAMED)
    .map(({ path, reason }) => ({ path: shownPath(path), reason: redact(reason).text }));
  const causes = named.map(({ path, reason }) => `${JSON.stringify(path)} ${reason}`);
  if (faults.length > named.length) causes.push(`and ${faults.length - named.length} more`);
  return new ConstellationError(code, `Nothing was shared: ${causes.join("; ")}. ${advice}`, {
    paths: [...new Set(named.map(({ path }) => path))],
  });
}

export function shownPath(path: string): string {
  return redact(path.slice(0, PATH_SHOWN).toWellFormed()).text;
}

/** Rounded up, so that a size just past a limit does not read as the limit. */
function mebibytes(bytes: number): string {
  return `${Math.ceil((bytes / MIB) * 10) / 10} MiB`;
}
