import { createReadStream, statSync } from "node:fs";
import { resolve } from "node:path";
import type { SendOptions } from "../../client/calls.js";
import { describeGaps } from "../../domain/bundle-notes.js";
import { ConstellationError } from "../../domain/errors.js";
import { readText } from "../../domain/read-text.js";
import { redact } from "../../domain/redaction/index.js";
import type { BundleReceipt, NewBundle } from "../../domain/schemas/bundles.js";
import { holdsWork } from "../../git/apply/contents.js";
import { type DownloadedFile, downloadFiles } from "../../git/apply/download.js";
import { applyBundle, describeApplied } from "../../git/apply/index.js";
import { collectBundle, isText } from "../../git/share/collect.js";
import { globFor } from "../../git/share/omissions.js";
import { refuseDeniedOrigin } from "../../git/share/sources.js";
import { CliError, UsageError } from "../failures/errors.js";
import type { CommonOptions } from "../input/options.js";
import { adviseOnPage, type PagingOptions, readPages } from "../input/paging.js";
import { count, shellWord } from "../output/format.js";
import { advise, note, printResult } from "../output/print.js";
import { formatReceipt, receiptWarnings } from "../output/receipt.js";
import { safeLine } from "../output/safe-text.js";
import { commandLine } from "../session/hints.js";
import { postingClient, readingClient, whoeverTypes } from "../session/session.js";
import { formatBundleList, formatFile, formatManifest, formatShared } from "./format.js";
import { withProgress } from "./progress.js";
import { writeBundle } from "./write.js";

/** What a bundle holds, for each command that shares one. */
export interface ContentOptions extends CommonOptions {
  file?: string[];
  diff?: boolean;
  base?: string;
  exclude?: string[];
}

export interface ShareOptions extends ContentOptions {
  title: string;
  notes?: string;
  notesFile?: string;
  thread?: string;
}

export interface ApplyOptions extends CommonOptions {
  branch?: string;
  withMarkers?: boolean;
}

export interface GetOptions extends CommonOptions {
  files?: boolean;
  out?: string;
  force?: boolean;
}

export async function share(channel: string | undefined, options: ShareOptions): Promise<void> {
  const { title, thread } = options;
  if (!options.file && !options.diff && options.base === undefined)
    throw new UsageError("Say what to share: --file PATH, --diff, or both.");
  if (title.trim() === "") throw new UsageError("The title is empty. Say in one line what this is.");
  if (channel !== undefined && thread !== undefined) throw new UsageError("Name a channel or give --thread, not both.");
  const place = thread ?? channel;
  if (place === undefined) throw new UsageError("Say where to share it: name a channel, or give --thread ID.");
  const client = await postingClient(options);
  const { receipt, warnings } = await publish({ title, notes: await readNotes(options) }, options, (bundle, sending) =>
    thread === undefined
      ? client.shareBundle(place, bundle, sending)
      : client.replyWithBundle(place, bundle, { ...sending, replyTo: "auto" }),
  );
  await printResult(options, { ...receipt, warnings }, `${formatShared(receipt.bundle)}\n${formatReceipt(receipt)}`);
  for (const warning of [...receiptWarnings(receipt), ...warnings.map(safeLine)]) advise(options, warning);
  const verb = holdsWork(receipt.bundle) ? "apply" : "get";
  advise(options, `To pick it up: ${commandLine({}, "bundle", verb, receipt.bundle.id)}`);
}

/** Collects a bundle and sends it. The warnings include each path that was left out and each line that was redacted. */
export async function publish<Sent extends BundleReceipt>(
  words: { title: string; notes?: string },
  options: ContentOptions,
  send: (bundle: NewBundle, sending: SendOptions) => Promise<Sent>,
): Promise<{ receipt: Sent; warnings: string[] }> {
  const { file: paths, diff, base, exclude } = options;
  const { bundle, warnings } = await collectBundle({ ...words, paths, diff, base, exclude, cwd: "." }).catch(
    suggestExcluding,
  );
  const receipt = await withProgress(options, "Uploading", (onProgress) => send(bundle, { onProgress }));
  return { receipt, warnings: [...warnings, ...describeGaps(receipt.bundle)] };
}

/** Adds the command as it was typed, with the paths at fault excluded. */
function suggestExcluding(error: unknown): never {
  if (!(error instanceof ConstellationError) || !error.facts.paths?.length) throw error;
  const typed = process.argv.slice(2);
  const more = error.facts.paths.flatMap((path) => ["--exclude", globFor(path)]);
  // An error is one line, so text of several cannot be repeated in it.
  const advice = typed.some((word) => /\p{Cc}/u.test(word))
    ? `add: ${more.map(shellWord).join(" ")}`
    : `run: ${redact(commandLine({}, ...typed, ...more)).text}`;
  throw new ConstellationError(error.code, `${error.message} To share the rest, ${advice}`, error.facts);
}

export async function apply(id: string, options: ApplyOptions): Promise<void> {
  const { branch, withMarkers } = options;
  const client = await readingClient(whoeverTypes(options));
  const manifest = await client.bundle(id);
  const applied = await withProgress(options, "Downloading", (onProgress) =>
    applyBundle(client, manifest, { branch, withMarkers, onProgress, cwd: "." }),
  );
  await printResult(options, applied, safeLine(describeApplied(applied)));
  for (const warning of applied.warnings) advise(options, safeLine(warning));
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
  const client = await readingClient(whoeverTypes(options));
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
  } else if (!shown) {
    note(
      `To read the files: ${commandLine(options, "bundle", "get", manifest.id, "--files")}. To save them, use --out DIR.`,
    );
  }
  if (holdsWork(manifest))
    note(`To bring the work into your checkout: ${commandLine(options, "bundle", "apply", manifest.id)}`);
}

function withContent(file: DownloadedFile): object {
  const encoding = isText(file.content) ? "utf8" : "base64";
  return { ...file, content: Buffer.from(file.content).toString(encoding), encoding };
}

export async function list(channel: string | undefined, options: PagingOptions): Promise<void> {
  const client = await readingClient(whoeverTypes(options));
  const page = await readPages(options, (paging) => client.bundles({ ...paging, channel }));
  await printResult(options, page, formatBundleList(page.items));
  adviseOnPage(options, page, "bundles");
}
