import { z } from "zod";
import type { ConstellationClient } from "../../client/client.js";
import { PROVENANCE } from "../../domain/digest/messages.js";
import { age, fence, oneLine, quote } from "../../domain/digest/text.js";
import { ConstellationError } from "../../domain/errors.js";
import type { Manifest } from "../../domain/schemas/bundles.js";
import { excerpt } from "../excerpt.js";
import { describeReceipt } from "../receipt.js";
import { Count, invalid, RESULT_BUDGET, tool } from "../tool.js";

// Files were asked for by name, so they get more room than a listing.
const FILES_BUDGET = 2 * RESULT_BUDGET;
const LEAST_FILE_ROOM = 1000;
const MOST_REMARKS = 20;

const Paths = z.array(z.string()).optional();

export const shareBundle = tool("share_bundle", {
  description: "Hand over notes and files of this project. diff: add uncommitted changes.",
  input: {
    channel: z.string(),
    title: z.string(),
    notes: z.string().optional(),
    files: Paths,
    diff: z.boolean().optional(),
  },
  async run({ channel, title, notes, files, diff }, { client, host }) {
    const { bundle, warnings } = await host.collect({ title, notes, paths: files, diff });
    const receipt = await client.shareBundle(channel, bundle);
    const lines = [...describeReceipt(receipt), ...warnings.map(oneLine)];
    const unsaid = lines.length > MOST_REMARKS ? [`And ${lines.length - MOST_REMARKS} more such remarks.`] : [];
    const { id, files: shared } = receipt.bundle;
    return [`Bundle ${id}, files: ${shared.length}.`, ...lines.slice(0, MOST_REMARKS), ...unsaid].join("\n");
  },
});

export const getBundle = tool("get_bundle", {
  description: "A bundle's notes and file list; with files, their text. save: write them to a temporary folder.",
  input: { id: z.string(), files: Paths, offset: Count, save: z.boolean().optional() },
  async run({ id, files: paths = [], offset, save }, { client, host }) {
    const bundle = await client.bundle(id);
    const files = [...new Set(paths)].map((path) => fileOf(bundle, path));
    if (save) {
      const chosen = files.length > 0 ? files : bundle.files;
      return `Files saved: ${chosen.length}, in ${await host.save(client, { ...bundle, files: chosen })}`;
    }
    if (offset && files.length > 1) throw invalid("With offset, name one file.");
    const heading = `Bundle ${bundle.id} by ${bundle.author.display}, ${age(bundle.createdAt)} old. ${PROVENANCE}`;
    const body = files.length > 0 ? await contents(client, bundle.id, files, offset) : manifest(bundle, offset);
    return `${heading}\n${body}`;
  },
});

function fileOf({ files }: Manifest, typed: string): Manifest["files"][number] {
  const wanted = typed.replace(/^\.\//, "").normalize();
  const file = files.find(({ path }) => path.normalize() === wanted);
  if (file) return file;
  throw new ConstellationError("not_found", `The bundle has no file "${typed}". Without files, you get the list.`);
}

/** Fenced as a whole: titles, branches and paths are someone's text too. */
function manifest({ title, notes, git, files, channel, threadId }: Manifest, offset?: number): string {
  const state = [git?.remote, git?.branch, git?.commit, git?.dirty && "with uncommitted changes"].filter(Boolean);
  const lines = [
    `Title: ${oneLine(title)}`,
    ...(state.length > 0 ? [`Git: ${oneLine(state.join(" "))}`] : []),
    ...(notes ? [`Notes:\n${quote(notes)}`] : []),
    `Files, with bytes: ${files.length}`,
    ...files.map(({ path, bytes, redacted }) => `${oneLine(path)} ${bytes}${redacted ? " redacted" : ""}`),
  ];
  return `#${channel} ${threadId}\n${excerpt(lines.join("\n"), offset, { wrap: fence })}`;
}

async function contents(
  client: ConstellationClient,
  id: string,
  files: Manifest["files"],
  offset?: number,
): Promise<string> {
  const parts: string[] = [];
  let left = FILES_BUDGET;
  for (const { path, bytes } of files) {
    if (left < LEAST_FILE_ROOM) break;
    const text = textOf(await client.bundleFile(id, path));
    const body =
      text === undefined
        ? `Binary, ${bytes} bytes. Pass save to get it.`
        : excerpt(text, offset, { room: left, wrap: fence });
    const part = `File ${JSON.stringify(oneLine(path))}\n${body}`;
    parts.push(part);
    left -= part.length;
  }
  const leftOut = files.length - parts.length;
  return [...parts, ...(leftOut > 0 ? [`No room for the last ${leftOut} files named. Ask for them next.`] : [])].join(
    "\n",
  );
}

function textOf(bytes: Uint8Array): string | undefined {
  try {
    return bytes.includes(0) ? undefined : new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    return undefined;
  }
}
