import { Failure } from "./failure.js";
import type { ApiKeySource } from "./types.js";

/** Checked here because `fetch` quotes a header value that it refuses. */
export function isSendableKey(key: string): boolean {
  return /^[ -~]+$/.test(key);
}

/** The keys that can be listed without asking a function. */
export function listedKeys(source: unknown): string[] {
  const values: unknown[] =
    source instanceof Map
      ? [...source.values()]
      : typeof source === "object" && source
        ? Object.values(source)
        : [source];
  return values.filter((value) => typeof value === "string").map((key) => key.trim());
}

export async function keyFor(source: ApiKeySource, modelId: string): Promise<string> {
  const found = await lookUp(source, modelId);
  const key = typeof found === "string" ? found.trim() : "";
  if (!key) throw new Failure("no-key", "apiKey has no key for this model", "Add one, or use a model that has one");
  if (!isSendableKey(key)) {
    throw new Failure(
      "no-key",
      "this model's key holds a line break or a character outside ASCII",
      "Copy the key again",
    );
  }
  return key;
}

async function lookUp(source: ApiKeySource, modelId: string): Promise<unknown> {
  if (typeof source === "string") return source;
  if (source instanceof Map) return source.get(modelId);
  if (typeof source !== "function") return Reflect.get(source, modelId);
  try {
    return await source(modelId);
  } catch (cause) {
    throw new Failure("no-key", "the apiKey function failed", "Check the file or store that it reads", {
      cause: keySourceCause(cause),
    });
  }
}

/** A parser's error quotes its input, here a store of keys that we have not seen and so cannot remove. */
function keySourceCause(cause: unknown): unknown {
  return cause instanceof SyntaxError ? new SyntaxError("The source of the key could not be parsed") : cause;
}
