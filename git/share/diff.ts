import { ConstellationError } from "../../domain/errors.js";
import { LIMITS } from "../../domain/limits.js";
import { needsWholeFile } from "../../domain/patches/context.js";
import { parsePatch, printPatch } from "../../domain/patches/parse.js";
import type { Scratch } from "../scratch.js";
import type { Omissions } from "./omissions.js";

const FORMAT = ["--patch", "--find-renames", "--full-index", "--no-ext-diff", "--no-textconv"];
const WHOLE_FILES = "--unified=100000000";

/**
 * A patch for `git apply`, binary files included. `compare` is `diff-tree` or `diff-index` with its arguments, which
 * the user's diff settings do not reach. `what` names the changes in an error.
 */
export async function makePatch(
  scratch: Pick<Scratch, "run">,
  compare: string[],
  omissions: Omissions,
  what: string,
): Promise<Buffer> {
  const names = omissions.hasGlobs ? await scratch.run([...compare, "--name-only", "-z", "--"]) : "";
  const excluded = new Set(
    names
      .toString()
      .split("\0")
      .flatMap((path) => (path && omissions.exclusionOf(path)) || []),
  );
  const pathspecs = Array.from(excluded, (path) => `:(top,literal,exclude)${path}`);
  const diff = (options: string[], settings: string[], maxBytes?: number): Promise<Buffer> =>
    scratch.run(
      ["-c", "diff.suppressBlankEmpty=false", ...settings, ...compare, ...FORMAT, ...options, "--", ...pathspecs],
      { maxBytes },
    );

  try {
    const sections = parsePatch(await diff(["--binary"], [], LIMITS.bundleFileBytes));
    const wholeFiles = await diff(
      [WHOLE_FILES, "--diff-filter=MR"],
      ["-c", `core.bigFileThreshold=${LIMITS.bundleFileBytes}`],
    );
    const wholeByHeader = new Map(parsePatch(wholeFiles).map((section) => [section.header[0], section]));
    for (const section of sections) {
      // A heading is a line of the file, cut off so short that a credential in it may no longer be recognised.
      for (const hunk of section.hunks) hunk.heading = "";
      const whole = wholeByHeader.get(section.header[0]);
      if (whole && needsWholeFile(section, whole)) section.hunks = whole.hunks;
    }
    return printPatch(sections);
  } catch (error) {
    throw error instanceof RangeError ? tooLarge(what, `they are over ${LIMITS.bundleFileBytes / 2 ** 20} MiB`) : error;
  }
}

export function tooLarge(what: string, cause: string, paths?: string[]): ConstellationError {
  return new ConstellationError(
    "too_large",
    `${what} do not fit in a patch: ${cause}. Exclude what is large or generated.`,
    { paths },
  );
}
