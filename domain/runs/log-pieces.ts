import { type Redacted, vouchRedacted } from "../ingest.js";
import { findCredentials, redact } from "../redaction/index.js";
import type { Span } from "../redaction/span.js";
import { RUN_LOG } from "./limits.js";

// A log arrives in pieces, and half a credential cannot be recognised. So only the start of a piece is taken, up to a
// place where none is open, and the runner sends the rest again with what follows it.

export interface Offered {
  /** The end of the stored log. Null if output was left out in between. */
  before: string | null;
  text: string;
  lookahead: number;
  isLast: boolean;
}

export interface Taken {
  /** How much at the start of the text is left out, since it may be the rest of a credential. */
  skipped: number;
  /** Where in the text the next piece starts. */
  end: number;
  text: Redacted;
}

const { contextLength, pieceLength } = RUN_LOG;
/** As far as a private key's next line may be from the one before. */
const KEY_GAP = 300;

export function takeFromLog({ before, text, lookahead, isLast }: Offered): Taken {
  const skipped = before === null ? afterContext(text) : 0;
  const context = before ?? "";
  const spans = findCredentials(context + text).map((span) => ({
    ...span,
    start: span.start - context.length,
    end: span.end - context.length,
  }));
  const end = isLast ? text.length : settledEnd(text, skipped, Math.max(0, text.length - lookahead), spans);
  if (end <= skipped) return { skipped: isLast ? end : 0, end: isLast ? end : 0, text: vouchRedacted("") };

  let clean = "";
  let copied = skipped;
  for (const span of spans.filter((span) => span.end > skipped && span.start < end)) {
    clean += `${text.slice(copied, Math.max(copied, span.start))}[redacted:${span.kind}]`;
    copied = span.end;
  }
  clean += text.slice(copied, Math.max(copied, end));
  // A replacement can uncover a neighbour.
  return { skipped, end, text: vouchRedacted(copied > skipped ? redact(clean).text : clean) };
}

function afterContext(text: string): number {
  const lineEnd = text.indexOf("\n", contextLength);
  const isNear = lineEnd >= 0 && lineEnd < 2 * contextLength;
  return isNear ? lineEnd + 1 : wholeCharacters(text, Math.min(contextLength, text.length));
}

function settledEnd(text: string, start: number, limit: number, spans: Span[]): number {
  // A line that goes on and on is cut well before its end.
  const cut = nearLineStart(text, limit) ?? wholeCharacters(text, limit - contextLength);
  let end = cut;
  for (const span of spans.toReversed()) {
    if (span.start < end && (span.end > end || mayGoOn(span, text.slice(span.end, end))))
      end = nearLineStart(text, Math.max(0, span.start)) ?? span.start;
  }
  // No real credential fills a piece, and the log must move on.
  return end <= start && text.length > pieceLength - contextLength ? cut : end;
}

function mayGoOn({ kind }: Span, after: string): boolean {
  return kind === "private-key" && after.length < KEY_GAP && !after.includes("END ");
}

function nearLineStart(text: string, index: number): number | undefined {
  const lineStart = text.slice(0, index).lastIndexOf("\n") + 1;
  return index - lineStart > 2 * contextLength ? undefined : lineStart;
}

function wholeCharacters(text: string, index: number): number {
  return /[\udc00-\udfff]/.test(text.charAt(index)) ? index - 1 : index;
}
