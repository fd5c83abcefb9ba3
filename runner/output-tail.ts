import { stripVTControlCharacters } from "node:util";
import { LIMITS } from "../domain/limits.js";
import { redact } from "../domain/redaction/index.js";
import { ByteTail } from "./byte-tail.js";

// Far more is kept than is posted, so that a credential which the cut runs through is still recognised.
const MARGIN_BYTES = 4 * LIMITS.textBytes;

/** The end of what a command prints, in bounded memory. */
export class OutputTail {
  private readonly tail: ByteTail;

  /** `room` is the most that `text` will be asked for. */
  constructor(room: number = LIMITS.textBytes) {
    this.tail = new ByteTail(room + MARGIN_BYTES);
  }

  add(chunk: Buffer): void {
    this.tail.add(chunk);
  }

  /** As plain text of at most about `room` bytes. */
  text(room: number): string {
    const whole = stripVTControlCharacters(this.tail.bytes().toString())
      .replaceAll("\0", "")
      .replaceAll("\r\n", "\n")
      .trim();
    if (Buffer.byteLength(whole) <= room) return whole;
    const [end, clean] = [endOf(whole, room), redact(whole).text];
    // Redacting is left to the server, which records it, unless the cut would hide a credential from it.
    const safe = clean.endsWith(redact(end).text) ? end : endOf(clean, room);
    return `[The start is left out. The worker's log has all of it.]\n${safe}`;
  }
}

/** From the start of a line, if one is near. */
function endOf(text: string, bytes: number): string {
  return Buffer.from(text)
    .subarray(-bytes)
    .toString()
    .replace(/^[^\n]{0,500}\n|^\ufffd+/, "");
}
