import { LIMITS } from "../limits.js";
import { checkBundlePaths, type RefusedPath } from "../paths.js";
import { credentialsInFile } from "../redaction/bytes.js";
import { redact } from "../redaction/index.js";
import type { CommitFiles } from "./commit.js";

const LINES_NAMED = 5;

/**
 * What a bundle would refuse or redact in a commit: denied paths, and credentials that the changed files did not hold
 * before. Whole files are read, since a line from the middle of a key looks harmless in a diff.
 */
export async function findLeaks(commit: CommitFiles): Promise<RefusedPath[]> {
  const leaks: RefusedPath[] = [];
  let known: Set<string> | undefined;
  for (const path of commit.paths) {
    // One at a time, since a commit may well rename "a" to "A".
    const [denied] = checkBundlePaths([path]);
    if (denied) {
      leaks.push(denied);
      continue;
    }
    const content = await commit.read("after", path);
    if (!content) continue;
    const [inName] = redact(path).found;
    if (inName && !(await commit.read("before", path))) {
      leaks.push({ path, reason: `has a credential (${inName.kind}) in its name` });
    }
    if (content.length > LIMITS.bundleFileBytes) {
      leaks.push({ path, reason: "is too large to be scanned for credentials" });
      continue;
    }
    const found = credentialsInFile(content);
    if (found.length === 0) continue;
    known ??= await credentialsBefore(commit);
    const added = found.filter(({ value }) => !known?.has(value));
    if (added.length === 0) continue;
    const kinds = [...new Set(added.map(({ kind }) => kind))];
    const lines = [...new Set(added.map(({ line }) => line))];
    const named = lines.slice(0, LINES_NAMED).join(", ") + (lines.length > LINES_NAMED ? " and more" : "");
    leaks.push({
      path,
      reason: `adds a credential (${kinds.join(", ")}) on line${lines.length > 1 ? "s" : ""} ${named}`,
    });
  }
  return leaks;
}

/**
 * Whether a commit's redacted patch shows nothing of a credential in its files. What could not be scanned is not
 * vouched for.
 */
export async function hidesLeaks(commit: CommitFiles, redactedPatch: string): Promise<boolean> {
  for (const path of commit.paths) {
    if (path.includes("\ufffd") || redact(path).found.length > 0) return false;
    for (const content of [await commit.read("before", path), await commit.read("after", path)]) {
      if (!content) continue;
      if (content.length > LIMITS.bundleFileBytes) return false;
      const lines = credentialsInFile(content).flatMap(({ value }) => value.split("\n").map((line) => line.trim()));
      if (lines.some((line) => line && !line.startsWith("-----") && redactedPatch.includes(line))) return false;
    }
  }
  return true;
}

/** Of all the changed files, so that a credential that only moves is not taken for a new one. */
async function credentialsBefore(commit: CommitFiles): Promise<Set<string>> {
  const values = new Set<string>();
  for (const path of commit.paths) {
    // What moves out of a denied file, such as .env, is exposed anew.
    const content = checkBundlePaths([path]).length === 0 ? await commit.read("before", path) : undefined;
    if (!content || content.length > LIMITS.bundleFileBytes) continue;
    for (const { value } of credentialsInFile(content)) values.add(value);
  }
  return values;
}
