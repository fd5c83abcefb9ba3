import { requireFileCount } from "../../domain/bundle-checks.js";
import { type PreparedBundle, prepareBundle } from "../../domain/bundles.js";
import { ConstellationError } from "../../domain/errors.js";
import { LIMITS } from "../../domain/limits.js";
import { NewBundle } from "../../domain/schemas/bundles.js";
import { parseJsonBody } from "../parse-json.js";

const ISSUES_LISTED = 5;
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
  const issues = parsed.error.issues
    .slice(0, ISSUES_LISTED)
    .map(({ path, message }) => `${path.length > 0 ? `"${path.join(".")}"` : "The body"}: ${message}`);
  throw new ConstellationError(
    "invalid_request",
    `${issues.join(". ").slice(0, 1000)}. Each call is described at /docs.`,
  );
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
