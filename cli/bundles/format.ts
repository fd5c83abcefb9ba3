import { describeGaps } from "../../domain/bundle-notes.js";
import { channelLabel } from "../../domain/names.js";
import type { GitState, Manifest } from "../../domain/schemas/bundles.js";
import { type DownloadedFile, totalBytes } from "../../git/apply/download.js";
import { isText } from "../../git/share/collect.js";
import { ago, columns, count, table } from "../output/format.js";
import { quoted, safeLine } from "../output/safe-text.js";

const BYTES_PER_TOKEN = 4;

export function size(bytes: number): string {
  if (bytes < 1024) return `${bytes} B`;
  return bytes < 2 ** 20 ? `${(bytes / 1024).toFixed(1)} KiB` : `${(bytes / 2 ** 20).toFixed(1)} MiB`;
}

/** Roughly what reading this much text costs a model. */
export function roughTokens(bytes: number): number {
  return Number(Math.ceil(bytes / BYTES_PER_TOKEN).toPrecision(2));
}

export function formatShared({ id, git, files }: Manifest): string {
  const work = [
    git?.commits?.length && count(git.commits.length, "commit"),
    git?.uncommitted && "uncommitted changes",
  ].filter(Boolean);
  const holding = work.length > 0 ? `, with ${work.join(" and ")}` : "";
  return `Shared bundle ${id}: ${count(files.length, "file")}, ${size(totalBytes(files))}${holding}.`;
}

export function formatManifest(manifest: Manifest): string {
  const { id, author, channel, createdAt, threadId, title, notes, git, files } = manifest;
  const bytes = totalBytes(files);
  const rows = files.map((file) => [
    size(file.bytes),
    `~${roughTokens(file.bytes)} tokens`,
    file.redacted ? "redacted" : "",
    file.path,
  ]);
  return [
    safeLine(`Bundle ${id} from ${author.display} in ${channelLabel(channel)}, ${ago(createdAt)}  thread ${threadId}`),
    quoted(notes ? `${title}\n\n${notes}` : title),
    ...(git ? [formatGit(git)] : []),
    ...columns((git?.commits ?? []).map(({ file, author, subject }) => [file, author, subject])).map(
      (row) => `  ${row}`,
    ),
    `${count(files.length, "file")}, ${size(bytes)}, about ${roughTokens(bytes)} tokens:`,
    ...columns(rows).map((row) => `  ${row}`),
    ...describeGaps(manifest).map(safeLine),
  ].join("\n");
}

function formatGit({ branch, commit, remote, dirty, base, commits }: GitState): string {
  const carried = commits?.length && `${count(commits.length, "commit")}${base ? ` after ${base}` : ""}`;
  const facts = [
    branch && `branch ${branch}`,
    commit && `commit ${commit}`,
    carried,
    dirty && "uncommitted changes",
    remote,
  ];
  return safeLine(`Git: ${facts.filter(Boolean).join(", ")}`);
}

/** The header starts at the margin and the contents never do, so no file can pass for another. */
export function formatFile({ path, bytes, redacted, content }: DownloadedFile): string {
  const header = safeLine(`File ${JSON.stringify(path)}, ${size(bytes)}${redacted ? ", redacted" : ""}`);
  if (!isText(content)) return `${header}: not UTF-8 text, so not shown`;
  return bytes === 0 ? header : `${header}\n${quoted(new TextDecoder().decode(content).replace(/\r?\n$/, ""))}`;
}

export function formatBundleList(manifests: Manifest[]): string {
  return table(
    ["ID", "CHANNEL", "FROM", "SHARED", "FILES", "SIZE", "TITLE"],
    manifests.map(({ id, channel, author, createdAt, files, title }) => [
      id,
      channelLabel(channel),
      author.display,
      ago(createdAt),
      files.length,
      size(totalBytes(files)),
      title,
    ]),
  );
}
