import { Failure } from "./failure.js";
import { decoderFor, type Frame, type FrameDecoder, unreadableEvent } from "./framing.js";
import { isObject, type JsonObject, parseObject } from "./json.js";
import { errorEventFailure, isErrorEvent, isExceptionName, MAX_REFUSAL_BYTES } from "./refusal.js";

/** Frames under these names carry the answer, so one that cannot be read is a loss. Any other may be skipped. */
const ANSWER_FRAME = /^(?:chunk|message|message_(?:start|delta|stop)|content_block_(?:start|delta|stop))$/;

/** The Messages events in a body of either framing. An error event is thrown. */
export async function* readEvents(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<JsonObject> {
  let decoder: FrameDecoder | undefined;
  let sawEvent = false;
  // Kept to say what came instead, should the body be no stream at all.
  const opening: Uint8Array[] = [];
  let openingSize = 0;

  function* eventsIn(frames: Iterable<Frame>): Generator<JsonObject> {
    for (const frame of frames) {
      const event = eventOf(frame);
      if (!event) continue;
      sawEvent = true;
      yield event;
    }
  }

  for await (const chunk of chunks) {
    if (!sawEvent && openingSize < MAX_REFUSAL_BYTES) {
      opening.push(chunk);
      openingSize += chunk.length;
    }
    decoder ??= decoderFor(chunk);
    yield* eventsIn(decoder.feed(chunk));
  }
  yield* eventsIn(decoder?.end() ?? []);
  if (!sawEvent) throw notAStream(new TextDecoder().decode(Buffer.concat(opening)));
}

function eventOf({ name, data, unterminated }: Frame): JsonObject | undefined {
  if (name === "error") throw errorEventFailure(data);
  if (name && isExceptionName(name)) throw errorEventFailure(data, name);
  const text = unwrapped(data);
  const event = parseObject(text);
  if (event && isErrorEvent(event)) throw errorEventFailure(text);
  if (event) return { type: name, ...event };
  const isFiller = text.trim() === "" || text.trim() === "[DONE]";
  if (isFiller || unterminated || (name && !ANSWER_FRAME.test(name))) return undefined;
  throw unreadableEvent(text);
}

/** Bedrock wraps each event in base64, and a gateway that turns frames into server-sent events may leave it so. */
function unwrapped(data: string): string {
  const wrapper = data.includes('"bytes"') ? parseObject(data) : undefined;
  if (!wrapper || wrapper.type !== undefined) return data;
  const { bytes } = isObject(wrapper.chunk) ? wrapper.chunk : wrapper;
  return typeof bytes === "string" ? Buffer.from(bytes, "base64").toString() : data;
}

function notAStream(body: string): Failure {
  const json = parseObject(body);
  if (json && isErrorEvent(json)) return errorEventFailure(body);
  return new Failure(
    "stream",
    `the gateway reported success but sent ${body ? "no events" : "no body"}`,
    "Check baseUrl, and that the gateway supports invoke-with-response-stream",
    // The start of a binary frame says nothing to a reader.
    { body: body && !body.startsWith("\0") ? body : undefined },
  );
}
