import { Piscina } from "piscina";
import type { PreparedBundle } from "../../domain/bundles.js";
import { ConstellationError, type Problem } from "../../domain/errors.js";
import { splitShareCall } from "../mcp/share-call.js";
import { parseUpload, readBundle } from "./read-bundle.js";

export interface ThreadTask {
  body: Uint8Array<ArrayBuffer>;
  /** The body is an MCP message around the bundle. */
  isToolCall?: boolean;
}

/** An error loses its class between threads, so a refusal travels as data. `message` is a tool call less its bundle. */
export type ThreadAnswer = ({ prepared: PreparedBundle } | { problem: Problem }) & { message?: object };

/** The entry of a worker thread. The files' bytes are handed back, since copying them would stall the main thread. */
export default function prepareOnThread({ body, isToolCall }: ThreadTask): unknown {
  let call: ReturnType<typeof splitShareCall> | undefined;
  try {
    const upload = parseUpload(body);
    if (isToolCall) call = splitShareCall(upload);
    const prepared = readBundle(call?.bundle ?? upload);
    // A small Buffer shares its memory with others, and cannot be handed over.
    for (const file of prepared.files) file.content = new Uint8Array(file.content);
    return Piscina.move({
      [Piscina.transferableSymbol]: prepared.files.map(({ content }) => content.buffer),
      [Piscina.valueSymbol]: { prepared, message: call?.message } satisfies ThreadAnswer,
    } as never);
  } catch (error) {
    if (!(error instanceof ConstellationError)) throw error;
    return { problem: error.toProblem(), message: call?.message } satisfies ThreadAnswer;
  }
}
