/** A stretch of text to replace. */
export interface Span {
  start: number;
  end: number;
  kind: string;
  /** A later line of the secret before it, so not counted again. */
  continued?: boolean;
}

/** Stands in for each character of a `[redacted:KIND]` marker during a scan, so no rule reads the marker's words. */
export const MASK = "\x1a";

/** Runs a sticky pattern at `index`, or a global one from there. */
export function matchAt(pattern: RegExp, text: string, index: number): RegExpExecArray | null {
  pattern.lastIndex = index;
  return pattern.exec(text);
}

/** Where a match of a sticky pattern at `index` ends, or -1. */
export function endOf(pattern: RegExp, text: string, index: number): number {
  pattern.lastIndex = index;
  return pattern.test(text) ? pattern.lastIndex : -1;
}

export function wordSet(words: string): Set<string> {
  return new Set(words.trim().split(/\s+/));
}

const UTF8 = new TextDecoder("utf-8", { ignoreBOM: true });

/** Takes the standard and the URL alphabet, with or without padding. The page runs it too, so it uses no `Buffer`. */
export function fromBase64(encoded: string): string {
  const digits = encoded
    .replace(/=.*|[^\w+/-]/gs, "")
    .replaceAll("-", "+")
    .replaceAll("_", "/");
  const binary = atob(digits.length % 4 === 1 ? digits.slice(0, -1) : digits);
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < binary.length; index++) bytes[index] = binary.charCodeAt(index);
  return UTF8.decode(bytes);
}
