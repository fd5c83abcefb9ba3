import { inflateSync } from "node:zlib";
import { ConstellationError } from "../errors.js";

/** Shared by the patches of one bundle, so that a small upload cannot unpack without end. */
export interface Allowance {
  unpackedBytes: number;
}

const BINARY_HUNK = /^(?:literal|delta) \d+\r?$/;
const BASE85 = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz!#$%&()*+-;<=>?@^_`{|}~";
const BASE85_LINE = /^[A-Za-z](?:[!#-&(-+\-0-9;-Z^-~]{5}){1,13}\r?$/;
/** A line starts with the letter whose place here is the number of bytes on it. */
const LINE_LENGTHS = " ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";

/** The binary hunk that starts at `lines[start]`, if there is one: its contents, and the index after its last line. */
export function binaryHunkAt(
  lines: string[],
  start: number,
  allowance: Allowance,
): { contents: Buffer; end: number } | undefined {
  if (!BINARY_HUNK.test(lines[start] ?? "")) return undefined;
  let end = start + 1;
  while (BASE85_LINE.test(lines[end] ?? "")) end++;
  const contents = unpack(lines.slice(start + 1, end), allowance);
  return contents && { contents, end };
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
