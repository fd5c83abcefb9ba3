import { endOf, fromBase64, matchAt, type Span } from "./span.js";

/** A stretch of encoded text, as it reads when decoded. */
interface Decoded {
  text: string;
  /** What to replace in the original, for a secret found in `text`. */
  locate(secret: Span): Span[];
}

/** Keeps one decoded text from being read as the continuation of another. */
const BETWEEN = "\n---\n";

/** Finds what `find` would find if base64 and percent-encoding were undone once. */
export function findEncoded(text: string, find: (text: string) => Span[]): Span[] {
  const pieces = [...base64Texts(text), ...percentTexts(text)];
  if (pieces.length === 0) return [];
  // One scan for them all, since a scan costs more than a short piece does.
  const secrets = find(pieces.map((piece) => piece.text).join(BETWEEN));
  const spans: Span[] = [];
  let offset = 0;
  let next = 0;
  for (const piece of pieces) {
    const { length } = piece.text;
    for (let secret = secrets[next]; secret && secret.start < offset + length; secret = secrets[++next]) {
      const inPiece = {
        ...secret,
        start: Math.max(0, secret.start - offset),
        end: Math.min(length, secret.end - offset),
      };
      if (inPiece.end > inPiece.start) for (const span of piece.locate(inPiece)) spans.push(span);
    }
    offset += length + BETWEEN.length;
  }
  return spans;
}

const BASE64_START = /(?<![\w+/%-])[\w+/%-]{20}/g;
const BASE64_REST = /[\w+/%-]*={0,2}/y;
/** In a URL, base64 has these two escaped. Any other escape there is padding, or stands before it. */
const ESCAPED_DIGITS: Record<string, string> = { "%2B": "+", "%2F": "/" };
/** A line break, escaped or not, then a diff sign and indentation. */
const WRAP = /(?:\r?\n|(?:\\r)?\\n)(?:[-+>]?[ \t]{1,48}|-)?(?=[\w+/]{2})/y;
const WRAP_WIDTHS = new Set([60, 64, 72, 76, 80]);
const LINE_END = /(?![^\s\\"'`])/y;

function* base64Texts(text: string): Generator<Decoded> {
  let from = 0;
  for (let hit = matchAt(BASE64_START, text, 0); hit; hit = matchAt(BASE64_START, text, from)) {
    // The letter of an escape such as `\n`, or a diff's sign, is not part of it.
    const isFramed = text[hit.index - 1] === "\\" || /^[-+]/.test(hit[0]);
    let lines = wrappedLines(text, hit.index + Number(isFramed));
    from = lines.at(-1)?.end ?? text.length;
    const encoded = lines
      .map(({ start, end }) => text.slice(start, end))
      .join("")
      .replace(ESCAPE, (escaped) => ESCAPED_DIGITS[escaped.toUpperCase()] ?? "A");
    // A path or a prefix may be glued to its front.
    const shift = [0, 1, 2, 3].find((skipped) => holdsText(encoded, skipped));
    if (shift === undefined) continue;
    yield {
      text: fromBase64(encoded.slice(shift)),
      locate({ kind }) {
        // Page cursors are encoded records, and those have keys.
        if (kind === "key") return [];
        const spans = lines.map((line, index) => ({ ...line, kind, continued: index > 0 }));
        lines = [];
        return spans;
      },
    };
  }
}

function wrappedLines(text: string, index: number): { start: number; end: number }[] {
  let line = { start: index, end: endOf(BASE64_REST, text, index) };
  const lines = [line];
  const width = line.end - line.start;
  const signed = text[index - 1] === "+";
  while (WRAP_WIDTHS.has(width) && line.end - line.start === width && text[line.end - 1] !== "=") {
    let start = endOf(WRAP, text, line.end);
    if (start < 0) break;
    if (signed && text[start] === "+") start++;
    line = { start, end: endOf(BASE64_REST, text, start) };
    const length = line.end - start;
    if (length > width || length % 4 !== 0 || endOf(LINE_END, text, line.end) < 0) break;
    if (length < width && /[^\t\n\r -~]/.test(fromBase64(text.slice(line.end - 4, line.end)))) break;
    lines.push(line);
  }
  return lines;
}

const SEXTETS = new Uint8Array(128);
for (const alphabet of ["+/", "-_"]) {
  [...`ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789${alphabet}`].forEach((letter, value) => {
    SEXTETS[letter.charCodeAt(0)] = value;
  });
}
const SAMPLE = 16;

/** Samples the start, middle and end for ASCII. Most runs are names or binary data, and are never decoded. */
function holdsText(encoded: string, shift: number): boolean {
  const lastGroup = Math.floor((encoded.length - shift - SAMPLE - 2) / 4);
  return lastGroup >= 0 && [0, lastGroup >> 1, lastGroup].some((group) => isAscii(encoded, shift + group * 4));
}

function isAscii(encoded: string, start: number): boolean {
  let bits = 0;
  for (let index = 0; index < SAMPLE; index++) {
    bits = (bits << 6) | (SEXTETS[encoded.charCodeAt(start + index)] ?? 0);
    if (index % 4 === 0) continue;
    const byte = (bits >> (6 - (index % 4) * 2)) & 0xff;
    if (byte > 126 || (byte < 32 && byte !== 9 && byte !== 10 && byte !== 13)) return false;
  }
  return true;
}

const ESCAPE = /%[0-7][0-9A-Fa-f]/g;
const FIELD_CHARACTER = /[^\s"`<>&\\]/;
const FIELD_REST = new RegExp(`${FIELD_CHARACTER.source}*`, "y");

function* percentTexts(text: string): Generator<Decoded> {
  let from = 0;
  for (let hit = matchAt(ESCAPE, text, 0); hit; hit = matchAt(ESCAPE, text, from)) {
    let start = hit.index;
    while (start > from && FIELD_CHARACTER.test(text.charAt(start - 1))) start--;
    from = endOf(FIELD_REST, text, hit.index);
    if (from - start >= 12) yield percentText(text.slice(start, from), start);
  }
}

function percentText(field: string, offset: number): Decoded {
  // Secrets come in order, so one walk along the field places them all.
  let decoded = 0;
  let original = 0;
  const place = (index: number): number => {
    for (; decoded < index; decoded++)
      original += /^%[0-7][0-9A-Fa-f]/.test(field.slice(original, original + 3)) ? 3 : 1;
    return offset + original;
  };
  return {
    text: field.replaceAll("+", " ").replace(ESCAPE, decodeURIComponent),
    locate: (secret) => [{ ...secret, start: place(secret.start), end: place(secret.end) }],
  };
}
