import { ConstellationError } from "../errors.js";
import { ingest } from "../ingest.js";

/** Other machines run what the server stored, so a text that redaction would change is refused, and never run changed. */
export function requireStorable(texts: Record<string, string | string[] | null | undefined>): void {
  for (const [name, given] of Object.entries(texts)) {
    const [found] = [given ?? []].flat().flatMap((text) => ingest(text, name).redactions);
    if (!found) continue;
    throw new ConstellationError(
      "invalid_request",
      `The job's ${name} holds what looks like a credential (${found.kind}), which the server does not store. ` +
        "Put it in an environment variable or a script, and use that.",
    );
  }
}
