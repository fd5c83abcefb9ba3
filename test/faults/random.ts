import { createHash } from "node:crypto";

/** A number from 0 up to 1 that depends only on its arguments, so a seed fixes each choice whatever the timing. */
export function chance(...of: (string | number)[]): number {
  return createHash("sha256").update(of.join(" ")).digest().readUInt32BE() / 2 ** 32;
}
