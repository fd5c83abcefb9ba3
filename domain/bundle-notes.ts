import type { Manifest, RedactedLine } from "./schemas/bundles.js";

// What sender and receiver are told about a bundle's gaps, in the same words on every face.

const SIDES = {
  text: "",
  added: " (added)",
  removed: " (removed)",
  context: " (unchanged)",
  heading: " (hunk heading)",
};

/** Such as `src/db.ts:12 (added) in commits/0001-3f2a9c1.patch`. */
export function describeLine(file: string, { path, line, part }: RedactedLine): string {
  if (path === undefined) return `${file}:${line}`;
  if (part === "name") return `the name ${path} in ${file}`;
  if (part === "binary") return `the binary file ${path} in ${file}`;
  return `${path}:${line}${SIDES[part]} in ${file}`;
}

export function describeRedactedLines({ files }: Pick<Manifest, "files">): string[] {
  return files.flatMap(({ path, redactedLines = [], unlistedLines }) => [
    ...redactedLines.map((line) => `Redacted: ${describeLine(path, line)}`),
    ...(unlistedLines ? [`Redacted: ${unlistedLines} more lines in ${path}`] : []),
  ]);
}

export function describeGaps(manifest: Pick<Manifest, "files" | "leftOut">): string[] {
  return [
    ...manifest.leftOut.map(({ path, reason }) => `Left out: ${path} (${reason})`),
    ...describeRedactedLines(manifest),
  ];
}
