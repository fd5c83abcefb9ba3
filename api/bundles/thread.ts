import { Piscina } from "piscina";
import type { PreparedBundle } from "../../domain/bundles.js";
import { ConstellationError, type Problem } from "../../domain/errors.js";
import { readBundle } from "./read-bundle.js";

/** An error loses its class between threads, so a refusal travels as data. */
export type ThreadAnswer = { prepared: PreparedBundle } | { problem: Problem };

/** The entry of a worker thread. The files' bytes are handed back, since copying them would stall the main thread. */
export default function prepareOnThread(body: Uint8Array): unknown {
  try {
    const prepared = readBundle(body);
    // A small Buffer shares its memory with others, and cannot be handed over.
    for (const file of prepared.files) file.content = new Uint8Array(file.content);
    return Piscina.move({
      [Piscina.transferableSymbol]: prepared.files.map(({ content }) => content.buffer),
      [Piscina.valueSymbol]: { prepared } satisfies ThreadAnswer,
    } as never);
  } catch (error) {
    if (error instanceof ConstellationError) return { problem: error.toProblem() } satisfies ThreadAnswer;
    throw error;
  }
}
