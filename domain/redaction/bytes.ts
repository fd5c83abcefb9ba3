import type { RedactedLine } from "../schemas/bundles.js";
import { type Finding, findCredentials, redact } from "./index.js";

export interface RedactedFile {
  bytes: Uint8Array;
  found: Finding[];
  lines: RedactedLine[];
  /** The file is not UTF-8 text, so `bytes` is the input and still holds whatever `found` lists. */
  binary: boolean;
}

const strictUtf8 = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });
const lenientUtf8 = new TextDecoder("utf-8");

/**
 * Redacts a UTF-8 file; every other byte, a BOM and line ends included, comes back as it was.
 * Any other file is only scanned, since a replacement could corrupt it: refuse it if `found` is not empty.
 */
export function redactFile(bytes: Uint8Array): RedactedFile {
  const { text, binary } = scannable(bytes);
  const { text: redacted, found } = redact(text);
  if (found.length === 0) return { bytes, found, lines: [], binary };
  const lines = changedLines(text, redacted);
  return { bytes: binary ? bytes : new TextEncoder().encode(redacted), found, lines, binary };
}

/** Each credential in a file. One that spans lines is given line by line. */
export function credentialsInFile(bytes: Uint8Array): { kind: string; value: string; line: number }[] {
  const { text } = scannable(bytes);
  let [line, counted] = [1, 0];
  return findCredentials(text).map(({ start, end, kind }) => {
    for (; counted < start; counted++) if (text[counted] === "\n") line++;
    return { kind, value: text.slice(start, end), line };
  });
}

function scannable(bytes: Uint8Array): { text: string; binary: boolean } {
  const decoded = decodeText(bytes);
  // Without its NULs, the ASCII in UTF-16 and UTF-32 reads as plain ASCII.
  return { text: decoded ?? lenientUtf8.decode(withoutNuls(bytes)), binary: decoded === undefined };
}

function changedLines(text: string, redacted: string): RedactedLine[] {
  const after = redacted.split("\n");
  return text.split("\n").flatMap((line, index) => (line === after[index] ? [] : { line: index + 1, part: "text" }));
}

function decodeText(bytes: Uint8Array): string | undefined {
  if (bytes.includes(0)) return undefined;
  try {
    return strictUtf8.decode(bytes);
  } catch {
    return undefined;
  }
}

function withoutNuls(bytes: Uint8Array): Uint8Array {
  // `bytes.filter` is ten times slower on a large file.
  const kept = new Uint8Array(bytes.length);
  let length = 0;
  for (let i = 0; i < bytes.length; i++) {
    const byte = bytes[i];
    if (byte) kept[length++] = byte;
  }
  return kept.subarray(0, length);
}
