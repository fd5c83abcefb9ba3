import { type Finding, redact } from "./index.js";

export interface RedactedFile {
  bytes: Uint8Array;
  found: Finding[];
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
  const text = decodeText(bytes);
  if (text === undefined) {
    // Without its NULs, the ASCII in UTF-16 and UTF-32 reads as plain ASCII.
    return { bytes, found: redact(lenientUtf8.decode(withoutNuls(bytes))).found, binary: true };
  }
  const { text: redacted, found } = redact(text);
  return { bytes: found.length > 0 ? new TextEncoder().encode(redacted) : bytes, found, binary: false };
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
