import { EventStreamCodec, type Message } from "@smithy/eventstream-codec";
import { createParser } from "eventsource-parser";
import { Failure } from "./failure.js";
import { errorEventFailure } from "./refusal.js";

const MAX_EVENT_SIZE = 16 * 1024 * 1024;
const LENGTH_PREFIX_BYTES = 4;

export interface Frame {
  name?: string;
  data: string;
  /** The body ended before the blank line that closes this frame, so it may be cut short. */
  unterminated?: boolean;
}

export interface FrameDecoder {
  feed(chunk: Uint8Array): Iterable<Frame>;
  end(): Iterable<Frame>;
}

/** A binary frame opens with its 32-bit length, whose high byte is 0 below 16 MiB. No text opens with that byte. */
export function decoderFor(firstChunk: Uint8Array): FrameDecoder {
  return firstChunk[0] === 0 ? new BinaryDecoder() : new ServerSentDecoder();
}

export function unreadableEvent(body?: string): Failure {
  return new Failure(
    "stream",
    "the stream holds an unreadable event",
    "Check that the gateway passes streams through unchanged",
    { body },
  );
}

function oversizedEvent(): Failure {
  return new Failure(
    "stream",
    "the stream holds an event larger than 16 MiB",
    "Check that the gateway passes streams through unchanged",
  );
}

class ServerSentDecoder implements FrameDecoder {
  readonly #text = new TextDecoder();
  readonly #frames: Frame[] = [];
  #overflowed = false;
  readonly #parser = createParser({
    maxBufferSize: MAX_EVENT_SIZE,
    onEvent: ({ event, data }) => this.#frames.push({ name: event, data }),
    onError: ({ type }) => {
      this.#overflowed ||= type === "max-buffer-size-exceeded";
    },
  });

  *feed(chunk: Uint8Array): Iterable<Frame> {
    this.#parser.feed(this.#text.decode(chunk, { stream: true }));
    yield* this.#frames.splice(0);
    if (this.#overflowed) throw oversizedEvent();
  }

  end(): Iterable<Frame> {
    this.#parser.feed("\n\n");
    return this.#frames.splice(0).map((frame) => ({ ...frame, unterminated: true }));
  }
}

const codec = new EventStreamCodec(
  (bytes: Uint8Array) => new TextDecoder().decode(bytes),
  (text) => new TextEncoder().encode(text),
);

/** The codec checks and opens one whole frame; finding where each ends is left to its caller. */
class BinaryDecoder implements FrameDecoder {
  #pending: Uint8Array[] = [];
  #size = 0;
  #needed = LENGTH_PREFIX_BYTES;

  *feed(chunk: Uint8Array): Iterable<Frame> {
    this.#pending.push(chunk);
    this.#size += chunk.length;
    if (this.#size < this.#needed) return;
    let bytes = Buffer.concat(this.#pending);
    for (;;) {
      this.#needed = bytes.length < LENGTH_PREFIX_BYTES ? LENGTH_PREFIX_BYTES : bytes.readUInt32BE(0);
      if (this.#needed > MAX_EVENT_SIZE) throw oversizedEvent();
      if (bytes.length < this.#needed) break;
      yield frameOf(bytes.subarray(0, this.#needed));
      bytes = bytes.subarray(this.#needed);
    }
    this.#pending = [bytes];
    this.#size = bytes.length;
  }

  end(): Iterable<Frame> {
    return [];
  }
}

function frameOf(bytes: Uint8Array): Frame {
  let message: Message;
  try {
    message = codec.decode(bytes);
  } catch (cause) {
    throw new Failure(
      "stream",
      "the stream holds a damaged frame",
      "Check that the gateway passes binary streams through unchanged",
      { cause },
    );
  }
  const header = (name: string): string | undefined => message.headers[name]?.value.toString();
  const data = new TextDecoder().decode(message.body);
  if (header(":message-type") === "exception") throw errorEventFailure(data, header(":exception-type"));
  if (header(":message-type") === "error")
    throw errorEventFailure(header(":error-message") ?? data, header(":error-code"));
  return { name: header(":event-type"), data };
}
