import { hasMixedCase, looksRandom } from "./randomness.js";
import { endOf, matchAt, type Span } from "./span.js";

const KIND = "private-key";

const LABEL = "[A-Z0-9 ]{0,24}(?:PRIVATE KEY|SECRET KEY|Static key V1)(?: BLOCK)?";
/** How the base64 of a PKCS#8, RSA, EC, Ed25519 or OpenSSH key starts, for keys pasted without their first line. */
const BARE_KEY =
  "MII[A-Za-z0-9+/]{2}[AQgw]IBA(?:DANBgkqhkiG|AKC|AKB|AJB)|MHcCAQEEI|MIG[HT]AgEAMBMG|MC4CAQAwBQYDK2V|b3BlbnNzaC1rZXktdjE";
/** The base64 of "-----BEGIN", as in a kubeconfig or a Kubernetes secret. */
const ENCODED_PEM = "LS0tLS1CRUdJTi";
const LANDMARK = new RegExp(
  `(BEGIN ${LABEL}|Private-Lines: \\d)|(END ${LABEL})|(${ENCODED_PEM})|(?:${BARE_KEY})(?=[\\w+/\\\\]{16})`,
  "g",
);

/** A line break in any of its escaped forms, the edge of an armoured block, or a run of base64. */
const PIECE =
  /(\\{1,8}[nrt]|&#\w{2,3};|<br ?\/?>|%0[AD])|(--[ ]?(?:BEGIN|END) |Private-MAC)|(?:[A-Za-z0-9+/=]|\\\/|\\u00(?:2[bB]|3[dD])|%2[BF]|%3D){1,4096}/g;
const LAST_LINE_AHEAD = /(?:[^A-Za-z]|\\[nr]){0,40}-- ?END /y;
const FULL_LINE = 40;
/** Room for a log prefix before each line, and for armour headers before the first. */
const MAX_GAP = 120;
const MAX_FIRST_GAP = 300;

/**
 * Finds the body of each private key, one span a line, so that whatever frames the lines (diff signs, indentation,
 * quotes, log prefixes) and their number stay as they were. Either end of the key may be missing.
 */
export function findPrivateKeys(text: string): Span[] {
  const spans: Span[] = [];
  let from = 0;
  for (let hit = matchAt(LANDMARK, text, 0); hit; hit = matchAt(LANDMARK, text, from)) {
    const [landmark, begin, end, encoded] = hit;
    const after = hit.index + landmark.length;
    let lines: Span[] = [];
    if (end) lines = linesBefore(text, from, hit.index);
    else if (!encoded || encodesPrivateKey(text, hit.index)) lines = linesFrom(text, begin ? after : hit.index);
    // Text between two landmarks that follows a key's body belongs to that key.
    const sameKey = end !== undefined && spans.at(-1)?.end === from;
    for (const [index, line] of lines.entries()) spans.push({ ...line, continued: sameKey || index > 0 });
    from = Math.max(after, lines.at(-1)?.end ?? 0);
  }
  return spans;
}

function encodesPrivateKey(text: string, index: number): boolean {
  const head = text.slice(index, index + 48);
  return /^[A-Za-z0-9+/]{48}$/.test(head) && atob(head).includes("PRIVATE KEY");
}

function linesFrom(text: string, index: number): Span[] {
  const lines: Span[] = [];
  let bodyEnd = index;
  let wordsBetween = false;
  let width = 0;
  for (let piece = matchAt(PIECE, text, index); piece; piece = PIECE.exec(text)) {
    if (piece[2] || piece.index - bodyEnd > (lines.length > 0 ? MAX_GAP : MAX_FIRST_GAP)) break;
    if (piece[1]) continue;
    const start = afterDiffSigns(text, piece.index);
    const end = piece.index + piece[0].length;
    const run = text.slice(start, end);
    if (/^(?:[+/=]{0,3}|\d{1,6}|b)$/.test(run)) continue;

    const closes = lines.length > 0 && endOf(LAST_LINE_AHEAD, text, end) >= 0;
    let isBody: boolean;
    const sizedLikeBody = closes || run.length >= FULL_LINE || (width > 0 && run.endsWith("="));
    if (wordsBetween) isBody = sizedLikeBody && hasMixedCase(run) && looksRandom(run);
    else if (lines.length === 0) isBody = run.length >= 12 && looksRandom(run);
    else isBody = closes || (width >= 16 && continuesBody(run, width));
    if (!isBody) {
      if (/^(?:BEGIN|END)$/.test(run) || run.includes(ENCODED_PEM)) break;
      wordsBetween = true;
      continue;
    }

    const last = lines.at(-1);
    if (last && /^(?:[ ]|\\+[nr])*$/.test(text.slice(last.end, start))) last.end = end;
    else lines.push({ start, end, kind: KIND });
    bodyEnd = end;
    wordsBetween = false;
    width = run.endsWith("=") ? 0 : run.length;
  }
  return lines;
}

/** After a key that was cut off comes other text, which must not be taken for its short last line. */
function continuesBody(run: string, width: number): boolean {
  if (run.length === width || (/^[^=]{2,}={1,2}$/.test(run) && run.length % 4 === 0)) return true;
  return run.length >= 8 && hasMixedCase(run) && looksRandom(run, run.length < 16 ? 0.5 : 0.3);
}

function afterDiffSigns(text: string, index: number): number {
  return Math.max(index, endOf(/(?<=^|\n|\\n)\+{1,2}/y, text, index));
}

/** The lines of base64 that lead up to a key's last line, as in a diff that shows only the key's end. */
function linesBefore(text: string, limit: number, index: number): Span[] {
  const lines: Span[] = [];
  let lineEnd = text.slice(limit, index).lastIndexOf("\n") + limit;
  while (lineEnd > limit) {
    const lineStart = text.slice(limit, lineEnd).lastIndexOf("\n") + limit + 1;
    const match = matchAt(/([-+>#\s]{0,24})([A-Za-z0-9/=][A-Za-z0-9+/=]{0,127})\r?\n/y, text, lineStart);
    const [, frame = "", run = ""] = match ?? [];
    const isShortLast = lines.length === 0 && run.endsWith("=");
    if (frame.includes("\n") || !(isShortLast || (run.length >= 12 && looksRandom(run)))) break;
    lines.push({ start: lineStart + frame.length, end: lineStart + frame.length + run.length, kind: KIND });
    lineEnd = lineStart - 1;
  }
  return lines.reverse();
}
