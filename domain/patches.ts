import { isUtf8 } from "node:buffer";
import { inflateSync } from "node:zlib";
import { ConstellationError } from "./errors.js";
import { type RedactedFile, redactFile } from "./redaction/bytes.js";
import type { Finding } from "./redaction/index.js";

/** Shared by the patches of one bundle, so that a small upload cannot unpack without end. */
export interface Allowance {
  unpackedBytes: number;
}

const PATCH_NAME = /\.(?:patch|diff)$/i;
const PATCH_START = /^(?:diff --git |From [0-9a-f]{40,64} |--- .*\r?\n\+\+\+ )/;
const BINARY_HUNK = /^(?:literal|delta) \d+\r?$/;
const BASE85 = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz!#$%&()*+-;<=>?@^_`{|}~";
const BASE85_LINE = /^[A-Za-z](?:[!#-&(-+\-0-9;-Z^-~]{5}){1,13}\r?$/;
/** A line starts with the letter whose place here is the number of bytes on it. */
const LINE_LENGTHS = " ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";

export function isPatch({ path, content }: { path: string; content: Uint8Array }): boolean {
  return PATCH_NAME.test(path) || PATCH_START.test(new TextDecoder().decode(content.subarray(0, 2048)));
}

/**
 * `redactFile` for a patch. Git packs a binary file's change, which would hide a credential from the rules and
 * could look like one to them. So those hunks are unpacked to be scanned, and are never changed.
 * One patched file that is not UTF-8 does not keep the others from being redacted.
 */
export function redactPatch(patch: Uint8Array, allowance: Allowance): RedactedFile {
  const whole = Buffer.from(patch.buffer, patch.byteOffset, patch.length);
  if (isUtf8(whole) && !whole.includes("GIT binary patch")) return redactFile(patch);

  // Latin-1 gives one character for each byte, whatever the encodings of the patched files.
  const lines = whole.toString("latin1").split("\n");
  const bytesOf = (start: number, end: number): Buffer =>
    Buffer.from(lines.slice(start, end).join("\n") + (end < lines.length && end > start ? "\n" : ""), "latin1");
  const parts: RedactedFile[] = [];
  let done = 0;
  for (let header = 0; header < lines.length; header++) {
    if (lines[header]?.startsWith("diff --git ")) {
      parts.push(redactFile(bytesOf(done, header)));
      done = header;
    }
    if (!BINARY_HUNK.test(lines[header] ?? "")) continue;
    let end = header + 1;
    while (BASE85_LINE.test(lines[end] ?? "")) end++;
    const unpacked = unpack(lines.slice(header + 1, end), allowance);
    if (!unpacked) continue;
    parts.push(redactFile(bytesOf(done, header)));
    parts.push({ bytes: bytesOf(header, end), found: redactFile(unpacked).found, binary: true });
    done = end;
  }
  parts.push(redactFile(bytesOf(done, lines.length)));

  const stuck = parts.flatMap(({ binary, found }) => (binary ? found : []));
  if (stuck.length > 0) return { bytes: patch, found: addUp(stuck), binary: true };
  const found = addUp(parts.flatMap((part) => part.found));
  return { bytes: Buffer.concat(parts.map(({ bytes }) => bytes)), found, binary: false };
}

/** Undefined if the lines only look like a binary hunk. */
function unpack(lines: string[], allowance: Allowance): Buffer | undefined {
  if (lines.length === 0) return undefined;
  try {
    const unpacked = inflateSync(Buffer.concat(lines.map(decodeLine)), {
      maxOutputLength: Math.max(1, allowance.unpackedBytes),
    });
    allowance.unpackedBytes -= unpacked.length;
    return unpacked;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "ERR_BUFFER_TOO_LARGE") return undefined;
    throw new ConstellationError("too_large", "The binary changes in the patch are too large. Leave some of them out.");
  }
}

function decodeLine(line: string): Buffer {
  const groups = Math.floor((line.length - 1) / 5);
  const bytes = Buffer.allocUnsafe(groups * 4);
  for (let group = 0; group < groups; group++) {
    let value = 0;
    for (let digit = 1; digit <= 5; digit++) value = value * 85 + BASE85.indexOf(line.charAt(group * 5 + digit));
    bytes.writeUInt32BE(value, group * 4);
  }
  return bytes.subarray(0, LINE_LENGTHS.indexOf(line.charAt(0)));
}

function addUp(found: Finding[]): Finding[] {
  const counts = new Map<string, number>();
  for (const { kind, count } of found) counts.set(kind, (counts.get(kind) ?? 0) + count);
  return Array.from(counts, ([kind, count]) => ({ kind, count }));
}
