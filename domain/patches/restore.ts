import { MARKER } from "../redaction/index.js";
import type { RedactedLine } from "../schemas/bundles.js";
import { hunkLines, pathsOf, type Section } from "./parse.js";

export function hasMarker(text: string): boolean {
  return text.search(MARKER) >= 0;
}

/** What a patch cannot bring with it: the receiver has no copy of an added line or of a new name. */
export function isLost({ part }: RedactedLine): boolean {
  return part === "added" || part === "name";
}

/** The added lines and names that hold a marker, whether redaction or their author wrote it. */
export function markedLines(sections: Section[]): RedactedLine[] {
  return sections.flatMap((section): RedactedLine[] => {
    const path = pathsOf(section).at(-1);
    const added = section.hunks
      .flatMap((hunk) => [...hunkLines(hunk)])
      .filter(({ part, text }) => part === "added" && hasMarker(text));
    const lines = added.map(({ newLine, part }) => ({ path, line: newLine, part }));
    return section.header.some(hasMarker) ? [{ path, line: 0, part: "name" }, ...lines] : lines;
  });
}

/**
 * Puts the redacted context and removed lines back from `original`, the lines of the very file that the change starts
 * from. Its lines hold markers themselves where an earlier patch was applied with them.
 */
export function restoreLines({ hunks }: Section, original: string[]): void {
  for (const hunk of hunks) {
    for (const { index, part, text, oldLine } of hunkLines(hunk)) {
      const own = original[oldLine - 1];
      if (part === "added" || own === undefined || !(hasMarker(text) || hasMarker(own))) continue;
      hunk.lines[index] = (part === "removed" ? "-" : " ") + own;
    }
  }
}
