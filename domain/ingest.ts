import { ConstellationError } from "./errors.js";
import { LIMITS } from "./limits.js";
import { parseChannelName, parseHandle } from "./names.js";
import { redact } from "./redaction/index.js";
import type { Redaction } from "./schemas/common.js";

declare const redacted: unique symbol;

/** Text that has been through redaction. The store takes no other text of a participant's. */
export type Redacted = string & { readonly [redacted]: true };

/** For what is put together from redacted text and the server's own words alone. */
export const vouchRedacted = (text: string): Redacted => text as Redacted;

export interface Ingested {
  text: Redacted;
  redactions: Redaction[];
}

/** Makes a participant's text fit to store: within the size limit and without credentials. `where` names the field. */
export function ingest(raw: string, where: string): Ingested {
  if (raw.length > LIMITS.textBytes || new TextEncoder().encode(raw).length > LIMITS.textBytes) {
    throw new ConstellationError(
      "too_large",
      `"${where}" is longer than ${LIMITS.textBytes / 1024} KiB. Shorten it, or share it as a file in a bundle.`,
    );
  }
  const { text, found } = redact(raw);
  return { text: vouchRedacted(text), redactions: found.map(({ kind, count }) => ({ kind, count, where })) };
}

export const ingestHandle = (typed: string): Redacted => vouchRedacted(parseHandle(withoutCredential(typed)));
export const ingestChannelName = (typed: string): Redacted => vouchRedacted(parseChannelName(withoutCredential(typed)));

/** A name cannot hold a redaction mark, so one pasted from the wrong clipboard is refused. */
function withoutCredential(name: string): string {
  const [found] = redact(name).found;
  if (!found) return name;
  throw new ConstellationError("invalid_request", `This name looks like a credential (${found.kind}). Choose another.`);
}
