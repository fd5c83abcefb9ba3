import { createReadStream, statSync } from "node:fs";
import { resolve } from "node:path";
import type { Manifest } from "../../domain/schemas/bundles.js";
import { CliError, UsageError } from "../failures/errors.js";
import { readText } from "../input/message-text.js";
import type { CommonOptions } from "../input/options.js";
import { adviseOnPage, type PagingOptions, readPages } from "../input/paging.js";
import { count, shellWord } from "../output/format.js";
import { advise, note, printResult } from "../output/print.js";
import { formatReceipt, receiptWarnings } from "../output/receipt.js";
import { safeLine } from "../output/safe-text.js";
import { commandLine } from "../session/hints.js";
import { postingClient, readingClient } from "../session/session.js";
import { collectBundle, isText } from "./collect.js";
import { type DownloadedFile, downloadFiles, totalBytes } from "./download.js";
import { formatBundleList, formatFile, formatManifest, size } from "./format.js";
import { withProgress } from "./progress.js";
import { refuseDeniedOrigin } from "./sources.js";
import { writeBundle } from "./write.js";

export interface ShareOptions extends CommonOptions {
  title: string;
  notes?: string;
  notesFile?: string;
  file?: string[];
  diff?: boolean;
}

export interface GetOptions extends CommonOptions {
  files?: boolean;
  out?: string;
  force?: boolean;
}

export async function share(channel: string, options: ShareOptions): Promise<void> {
  const { title, file: paths, diff } = options;
  if (!paths && !diff) throw new UsageError("Say what to share: --file PATH, --diff, or both.");
  if (title.trim() === "") throw new UsageError("The title is empty. Say in one line what this is.");
  const client = await postingClient(options);
  const { bundle, warnings } = await collectBundle({ title, notes: await readNotes(options), paths, diff });
  const receipt = await withProgress(options, "Uploading", (onProgress) =>
    client.shareBundle(channel, bundle, { onProgress }),
  );
  const { id, files } = receipt.bundle;
  const shared = `Shared bundle ${id}: ${count(files.length, "file")}, ${size(totalBytes(files))}.`;
  await printResult(options, { ...receipt, warnings }, `${shared}\n${formatReceipt(receipt)}`);
  for (const warning of [...warnings.map(safeLine), ...receiptWarnings(receipt)]) advise(options, warning);
  advise(options, `To pick it up: ${commandLine({}, "bundle", "get", id)}`);
}

async function readNotes({ notes, notesFile }: ShareOptions): Promise<string | undefined> {
  if (notesFile === undefined) return notes?.replaceAll("\r\n", "\n");
  if (notesFile === "-") return readText(process.stdin, "Standard input");
  const entry = statSync(notesFile, { throwIfNoEntry: false });
  if (!entry || entry.isDirectory())
    throw new CliError("not_found", `There is no notes file ${JSON.stringify(notesFile)}.`);
  // A pipe, as from `<(command)`, has no name to judge.
  if (entry.isFile()) refuseDeniedOrigin(notesFile);
  return readText(createReadStream(notesFile), `The notes file ${notesFile}`);
}

export async function get(id: string, paths: string[], options: GetOptions): Promise<void> {
  const { out, force } = options;
  if (force && out === undefined) throw new UsageError("--force goes with --out DIR.");
  if (out === "") throw new UsageError("--out needs a folder; this one is `.`");
  const client = await readingClient(options);
  const manifest = await client.bundle(id);
  const written =
    out === undefined
      ? undefined
      : await withProgress(options, "Downloading", (onProgress) =>
          writeBundle(client, manifest, out, { paths, force, onProgress }),
        );
  const shown =
    options.files || (paths.length > 0 && !written)
      ? await withProgress(options, "Downloading", (onProgress) =>
          downloadFiles(client, manifest, { paths, onProgress }),
        )
      : undefined;

  const result = { ...manifest, files: shown?.map(withContent) ?? manifest.files, written };
  const sections = options.json ? [] : [formatManifest(manifest), ...(shown ?? []).map(formatFile)];
  await printResult(options, result, sections.join("\n\n"));
  if (options.json) return;
  if (out !== undefined && written) {
    note(`Wrote ${count(written.length, "file")} to ${resolve(out)}.`);
    for (const line of adviceOnPatches(manifest, out, written)) note(safeLine(line));
  } else if (!shown) {
    note(
      `To read the files: ${commandLine(options, "bundle", "get", manifest.id, "--files")}. To save them, use --out DIR.`,
    );
  }
}

function withContent(file: DownloadedFile): object {
  const encoding = isText(file.content) ? "utf8" : "base64";
  return { ...file, content: Buffer.from(file.content).toString(encoding), encoding };
}

function adviceOnPatches({ files }: Manifest, folder: string, written: string[]): string[] {
  return files
    .filter(({ path }) => /^uncommitted(?:-\d+)?\.patch$/.test(path) && written.includes(path))
    .flatMap(({ path, redacted }) => [
      `To apply the patch, from the top of your checkout: git apply ${shellWord(resolve(folder, path))}`,
      ...(redacted ? ["It has [redacted:…] where credentials were. If a hunk then fails, add --reject."] : []),
    ]);
}

export async function list(channel: string | undefined, options: PagingOptions): Promise<void> {
  const client = await readingClient(options);
  const page = await readPages(options, (paging) => client.bundles({ ...paging, channel }));
  await printResult(options, page, formatBundleList(page.items));
  adviseOnPage(options, page, "bundles");
}
