import type { BundleFile } from "../../domain/bundle-checks.js";
import type { Commit } from "../../domain/patches/commit.js";
import { redact } from "../../domain/redaction/index.js";
import type { GitState } from "../../domain/schemas/bundles.js";
import { Scratch } from "../scratch.js";
import { commitFiles, findBase, findKnown, listCommits } from "./commits.js";
import { noteContentsElsewhere } from "./elsewhere.js";
import type { Omissions } from "./omissions.js";
import { uncommittedPatch } from "./uncommitted.js";

export interface WorkRequest {
  checkout: string;
  head: string | undefined;
  base: string | undefined;
  omissions: Omissions;
  /** The paths of the bundle's other files. */
  taken: string[];
  warn(text: string): void;
  signal?: AbortSignal;
}

export interface Work {
  files: BundleFile[];
  git: Pick<GitState, "base" | "commits" | "uncommitted">;
}

const SUMMARY_LENGTH = 200;

/** The commits that the receiver lacks and the uncommitted changes, as patches. */
export async function collectWork({
  checkout,
  head,
  base,
  omissions,
  taken,
  warn,
  signal,
}: WorkRequest): Promise<Work> {
  const known = await findKnown(checkout, base, warn);
  return Scratch.use({ checkout, signal }, async (scratch) => {
    const commits = head === undefined ? [] : await listCommits(scratch, head, known);
    const folder = freeName("commits", "", taken);
    const pathOf = (index: number): string =>
      `${folder}/${String(index + 1).padStart(3, "0")}-${commits[index]?.id.slice(0, 7)}.patch`;
    const files = (await commitFiles(scratch, commits, omissions)).map((content, index) => ({
      path: pathOf(index),
      content,
    }));

    const content = await uncommittedPatch(scratch, head, omissions);
    const uncommitted = content.length > 0 ? freeName("uncommitted", ".patch", taken) : undefined;
    if (uncommitted) files.push({ path: uncommitted, content });
    await noteContentsElsewhere(
      scratch,
      files.map((file) => file.content),
      omissions,
    );
    const git = {
      base: commits.length > 0 ? await findBase(scratch, commits) : head,
      commits: commits.map((commit, index) => ({ file: pathOf(index), ...summarize(commit) })),
      uncommitted,
    };
    return { files, git };
  });
}

function freeName(stem: string, ending: string, taken: string[]): string {
  const names = new Set(taken.map((path) => path.split("/")[0]?.toLowerCase()));
  let name = stem + ending;
  for (let number = 2; names.has(name); number++) name = `${stem}-${number}${ending}`;
  return name;
}

export function summarize({ headers, message }: Commit): { author: string; subject: string } {
  // Redacted first: the server could not recognise a credential that is cut in half.
  const firstLine = (text: string): string =>
    (redact(Buffer.from(text, "latin1").toString()).text.split("\n", 1)[0] ?? "")
      .replace(/\p{Cc}/gu, " ")
      .trim()
      .slice(0, SUMMARY_LENGTH)
      .toWellFormed();
  return { author: firstLine(/^author ([^<\n]*)/.exec(headers)?.[1] ?? ""), subject: firstLine(message) };
}
