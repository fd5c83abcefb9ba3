import { z } from "zod";
import type { Calls } from "../client/calls.js";
import { describeGaps } from "../domain/bundle-notes.js";
import { PROVENANCE } from "../domain/digest/messages.js";
import { age, fence, oneLine, quote } from "../domain/digest/text.js";
import { ConstellationError } from "../domain/errors.js";
import { type BundleReceipt, type Manifest, NewBundle } from "../domain/schemas/bundles.js";
import { excerpt } from "./excerpt.js";
import { describeReceipt } from "./receipt.js";
import { type Context, Count, type Face, invalid, ROOM, tool } from "./tool.js";

const LEAST_FILE_ROOM = 1000;
const MOST_REMARKS = 20;

const HOW_TO_GET_BINARY: Record<Face, (id: string) => string> = {
  local: () => " Pass save to get it.",
  remote: (id) => ` The server gives it at GET /v1/bundles/${id}/files/PATH.`,
  hosted: () => "",
};

const Paths = z.array(z.string()).optional();

export const shareFromProject = tool("share_bundle", {
  description: "Hand over files. diff: unpushed work.",
  input: {
    channel: z.string().optional(),
    thread: z.string().optional(),
    title: z.string(),
    notes: z.string().optional(),
    files: Paths,
    diff: z.boolean().optional(),
    base: z.string().optional(),
    exclude: Paths,
  },
  faces: { local: {} },
  async run({ channel, thread, files, ...request }, { calls, project }) {
    const share = sharing(calls, channel, thread);
    const { bundle, warnings } = await project.collect({ ...request, paths: files });
    return describeShared(await share(bundle), warnings);
  },
});

export const shareContents = tool("share_bundle", {
  description: "Hand over files. encoding: base64 if binary.",
  input: {
    channel: z.string().optional(),
    thread: z.string().optional(),
    title: z.string(),
    notes: z.string().optional(),
    files: NewBundle.shape.files,
  },
  faces: {
    remote: {},
    hosted: {
      description: "Publish files in this channel, or in a thread of it. Name the bundle's id in your reply.",
      without: ["channel"],
    },
  },
  async run({ channel, thread, ...bundle }, context) {
    const share = sharing(context.calls, context.face === "hosted" ? context.channel : channel, thread);
    return describeShared(await share(bundle));
  },
});

const WITHOUT_DISK = {
  description: "A bundle's notes and file list; with files, their text.",
  without: ["save" as const, "apply" as const, "branch" as const],
};

export const getBundle = tool("get_bundle", {
  description: "Read, save or apply a bundle.",
  input: {
    id: z.string(),
    files: Paths,
    offset: Count,
    save: z.boolean().optional(),
    apply: z.boolean().optional(),
    branch: z.string().optional(),
  },
  faces: { local: { readOnly: false }, remote: WITHOUT_DISK, hosted: WITHOUT_DISK },
  readOnly: true,
  async run({ id, files: paths = [], offset, save, apply, branch }, context) {
    if (branch !== undefined && !apply) throw invalid("branch goes with apply.");
    const bundle = await context.calls.bundle(id);
    if (apply && context.face === "local") return remarks(await context.project.apply(bundle, branch));
    const files = [...new Set(paths)].map((path) => fileOf(bundle, path));
    if (save && context.face === "local") {
      const chosen = files.length > 0 ? files : bundle.files;
      return `Files saved: ${chosen.length}, in ${await context.project.save({ ...bundle, files: chosen })}`;
    }
    if (offset && files.length > 1) throw invalid("With offset, name one file.");
    const heading = `Bundle ${bundle.id} by ${bundle.author.display}, ${age(bundle.createdAt)} old. ${PROVENANCE}`;
    const body =
      files.length > 0 ? await contents(context, bundle.id, files, offset) : manifest(context, bundle, offset);
    return `${heading}\n${body}`;
  },
});

function sharing(calls: Calls, channel?: string, thread?: string): (bundle: NewBundle) => Promise<BundleReceipt> {
  if (thread !== undefined) return (bundle) => calls.replyWithBundle(thread, bundle, { replyTo: "auto" });
  if (channel !== undefined) return (bundle) => calls.shareBundle(channel, bundle);
  throw invalid("Give channel or thread. The who tool lists the channels.");
}

function describeShared(receipt: BundleReceipt, warnings: string[] = []): string {
  const { id, files, git } = receipt.bundle;
  const commits = git?.commits?.length ? `, commits: ${git.commits.length}` : "";
  return remarks([
    `Bundle ${id}, files: ${files.length}${commits}.`,
    ...describeReceipt(receipt),
    ...warnings,
    ...describeGaps(receipt.bundle),
  ]);
}

function remarks(lines: string[]): string {
  const unsaid = lines.length > MOST_REMARKS ? [`And ${lines.length - MOST_REMARKS} more such remarks.`] : [];
  return [...lines.slice(0, MOST_REMARKS).map(oneLine), ...unsaid].join("\n");
}

function fileOf({ files }: Manifest, typed: string): Manifest["files"][number] {
  const wanted = typed.replace(/^\.\//, "").normalize();
  const file = files.find(({ path }) => path.normalize() === wanted);
  if (file) return file;
  throw new ConstellationError("not_found", `The bundle has no file "${typed}". Without files, you get the list.`);
}

/** Fenced as a whole: titles, branches and paths are someone's text too. */
function manifest({ face }: Context, bundle: Manifest, offset?: number): string {
  const { title, notes, git, files, channel, threadId } = bundle;
  const state = [git?.remote, git?.branch, git?.commit, git?.dirty && "with uncommitted changes"].filter(Boolean);
  const lines = [
    `Title: ${oneLine(title)}`,
    ...(state.length > 0 ? [`Git: ${oneLine(state.join(" "))}`] : []),
    ...(git?.commits ?? []).map(({ file, author, subject }) => oneLine(`Commit ${file} by ${author}: ${subject}`)),
    ...(notes ? [`Notes:\n${quote(notes)}`] : []),
    `Files, with bytes: ${files.length}`,
    ...files.map(({ path, bytes, redacted }) => `${oneLine(path)} ${bytes}${redacted ? " redacted" : ""}`),
    ...describeGaps(bundle).map(oneLine),
  ];
  return `#${channel} ${threadId}\n${excerpt(lines.join("\n"), { room: ROOM[face].result, offset, wrap: fence })}`;
}

async function contents(
  { calls, face }: Context,
  id: string,
  files: Manifest["files"],
  offset?: number,
): Promise<string> {
  const parts: string[] = [];
  let left = ROOM[face].files;
  for (const { path, bytes } of files) {
    if (left < LEAST_FILE_ROOM) break;
    const text = textOf(await calls.bundleFile(id, path));
    const body =
      text === undefined
        ? `Binary, ${bytes} bytes.${HOW_TO_GET_BINARY[face](id)}`
        : excerpt(text, { room: left, offset, wrap: fence });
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
