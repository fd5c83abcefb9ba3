import { RUN_LOG } from "./limits.js";

export interface StoredPiece {
  startsAt: number;
  text: string;
}

export const ERASED_LOG = "[retracted]\n";

/** The bytes `from` up to `to` of a log that is `length` long. Only its start and its end are kept. */
export function logText(pieces: StoredPiece[], length: number, from = 0, to = length): string {
  const end = Math.min(to, length);
  const headEnd = Math.min(RUN_LOG.keptBytes, end);
  const kept = [
    [from, headEnd],
    [Math.max(from, headEnd, length - RUN_LOG.keptBytes), end],
  ] as const;
  let text = "";
  let at = from;
  const moveTo = (place: number): void => {
    if (place > at) text += `${text === "" || text.endsWith("\n") ? "" : "\n"}[${place - at} bytes left out]\n`;
  };
  // A log that is kept whole is cut nowhere.
  for (const [first, last] of kept[1][0] === headEnd ? [[from, end] as const] : kept) {
    for (const piece of pieces) {
      const bytes = new TextEncoder().encode(piece.text);
      const start = Math.max(first, piece.startsAt);
      const stop = Math.min(last, piece.startsAt + bytes.length);
      if (stop <= start) continue;
      moveTo(start);
      text += stop - start === bytes.length ? piece.text : decode(bytes, start - piece.startsAt, stop - piece.startsAt);
      at = stop;
    }
  }
  moveTo(end);
  return text;
}

/** Without the parts of a character at either edge. */
function decode(bytes: Uint8Array, start: number, end: number): string {
  return new TextDecoder().decode(bytes.subarray(start, end), { stream: true }).replace(/^\ufffd{1,3}/, "");
}
