import { requireFileCount } from "../../domain/bundle-checks.js";
import { type PreparedBundle, prepareBundle } from "../../domain/bundles.js";
import { invalidInput } from "../../domain/invalid-input.js";
import { LIMITS } from "../../domain/limits.js";
import { NewBundle } from "../../domain/schemas/bundles.js";
import { parseJsonBody } from "../parse-json.js";

const MOST_VALUES = 20 * LIMITS.bundleFiles;
const [QUOTE, BACKSLASH, COMMA, BRACKET, BRACE] = Buffer.from('"\\,[{');

export function parseUpload(body: Uint8Array): unknown {
  if (hasTooManyValues(body)) requireFileCount(MOST_VALUES);
  return parseJsonBody(body);
}

/** All the work between a parsed upload and a bundle fit to store. */
export function readBundle(upload: unknown): PreparedBundle {
  const parsed = NewBundle.safeParse(upload);
  if (parsed.success) return prepareBundle(parsed.data);
  throw invalidInput(parsed.error.issues, "body");
}

/** Parsed, a body of millions of tiny values would take gigabytes. */
function hasTooManyValues(json: Uint8Array): boolean {
  let values = 0;
  let inString = false;
  for (let index = 0; index < json.length && values <= MOST_VALUES; index++) {
    const byte = json[index];
    if (byte === QUOTE) inString = !inString;
    else if (byte === BACKSLASH) index++;
    else if (!inString && (byte === COMMA || byte === BRACKET || byte === BRACE)) values++;
  }
  return values > MOST_VALUES;
}
