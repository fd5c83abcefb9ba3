import { mentionsKubernetesSecret } from "../redaction/kubernetes/index.js";
import { hunkLines, printPatch, type Section } from "./parse.js";
import { redactPatch } from "./redact.js";

/**
 * Whether a change has to show the `whole` file for its credentials to be seen. A line from the middle of a private
 * key or of a Secret manifest looks harmless with only three lines around it.
 */
export function needsWholeFile(change: Section, whole: Section): boolean {
  const text = printPatch([whole]).toString("latin1");
  if (!mentionsKubernetesSecret(text) && !text.includes("PRIVATE KEY")) return false;
  const [caught, secret] = [redactedPlaces(change), redactedPlaces(whole)];
  return change.hunks.some((hunk) =>
    [...hunkLines(hunk)]
      .map(({ part, oldLine, newLine }) => `${part} ${part === "removed" ? oldLine : newLine}`)
      .some((place) => secret.has(place) && !caught.has(place)),
  );
}

function redactedPlaces({ header, hunks }: Section): Set<string> {
  const { lines } = redactPatch(printPatch([{ header, hunks, rest: [""] }]), { unpackedBytes: 0 });
  return new Set(lines.map(({ part, line }) => `${part} ${line}`));
}
