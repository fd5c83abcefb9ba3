import { sql } from "drizzle-orm";
import type { PreparedBundle, PreparedFile } from "../domain/bundles.js";
import { ConstellationError } from "../domain/errors.js";
import { normalizeBundlePath } from "../domain/paths.js";
import type { BundleReceipt, Manifest } from "../domain/schemas/bundles.js";
import type { Page, PageQuery, Redaction } from "../domain/schemas/common.js";
import type { Actor } from "./actor.js";
import { accessChannel } from "./channels.js";
import type { Tx } from "./database.js";
import { newId } from "./ids.js";
import { NEWEST, type Positioned, toPage } from "./paging.js";
import { type Sent, sendMessage } from "./send/index.js";
import { isoTime, participantView } from "./views.js";

export type Share = ({ channel: string } | { thread: string }) & { prepared: PreparedBundle; idempotencyKey?: string };

export type ShareOutcome = (Sent & { receipt: BundleReceipt }) | { refused: ConstellationError };

const PIECE_BYTES = sql.raw(String(256 * 1024));
const PUBLISHED = sql.raw("messages m join bundles b on b.workspace_id = m.workspace_id and b.id = m.bundle_id");

const MANIFEST_VIEW = sql`json_build_object(
  'id', b.id, 'title', b.title, 'notes', b.notes, 'git', b.git, 'author', ${participantView("m.author_id")},
  'files', array(
    select json_build_object('path', path, 'bytes', bytes, 'sha256', sha256, 'redacted', redacted)
    from bundle_files where workspace_id = b.workspace_id and bundle_id = b.id order by path collate "C"),
  'channel', (select name from channels where workspace_id = m.workspace_id and id = m.channel_id),
  'messageId', m.id, 'threadId', m.thread_id, 'createdAt', ${isoTime("m.created_at")})`;

/**
 * Stores a bundle and publishes it as a message, with all that `sendMessage` promises. A refusal or a repeat leaves no
 * bundle behind, and a repeat gives the first manifest.
 */
export async function shareBundle(tx: Tx, actor: Actor, share: Share, sendRate: number): Promise<ShareOutcome> {
  const { prepared, idempotencyKey, ...to } = share;
  const { text, mentions, digest } = prepared;
  // First, so that the channel is not locked while megabytes are written.
  const id = await insertBundle(tx, prepared);
  // The audit trail outlives a retraction, so it gets a file's place in the manifest and not its name.
  const redactions = listRedactions(prepared, (_, index) => `file ${index + 1}`);
  const outgoing = { to, text, mentions, redactions, bundle: { id, digest }, idempotencyKey };
  const sent = await sendMessage(tx, actor, outgoing, sendRate);
  if ("refused" in sent || sent.repeated) {
    await tx.rows(sql`delete from bundles where workspace_id = ${tx.workspaceId} and id = ${id}`);
  }
  if ("refused" in sent) return sent;

  const { message } = sent.receipt;
  if (!message.bundleId) {
    throw new ConstellationError(
      "idempotency_mismatch",
      "What was sent with this Idempotency-Key has since been retracted. Use a new key to share it again.",
    );
  }
  const bundle = await readManifest(tx, message.bundleId);
  return { ...sent, receipt: { ...sent.receipt, redactions: listRedactions(prepared, ({ path }) => path), bundle } };
}

async function insertBundle(tx: Tx, { title, notes, git, files }: PreparedBundle): Promise<string> {
  const id = newId();
  await tx.rows(sql`
    insert into bundles (workspace_id, id, title, notes, git)
    values (${tx.workspaceId}, ${id}, ${title}, ${notes}, ${git && JSON.stringify(git)})`);
  // One at a time: the driver copies what it sends, and other requests are served in between.
  for (const { path, content, sha256, found } of files) {
    await tx.rows(sql`
      insert into bundle_files (workspace_id, bundle_id, path, bytes, sha256, redacted, content)
      values (${tx.workspaceId}, ${id}, ${path}, ${content.length}, ${sha256}, ${found.length > 0}, ${content})`);
  }
  return id;
}

function listRedactions(bundle: PreparedBundle, name: (file: PreparedFile, index: number) => string): Redaction[] {
  const inFiles = bundle.files.flatMap((file, index) =>
    file.found.map((finding) => ({ ...finding, where: name(file, index) })),
  );
  return [...bundle.redactions, ...inFiles];
}

/** A bundle and the message that publishes it have the same id. */
export async function readManifest(tx: Tx, id: string): Promise<Manifest> {
  const [row] = await tx.rows<{ manifest: Manifest }>(sql`
    select ${MANIFEST_VIEW} as manifest from ${PUBLISHED}
    where m.workspace_id = ${tx.workspaceId} and m.bundle_id = ${id}`);
  if (row) return row.manifest;
  throw new ConstellationError(
    "not_found",
    "No bundle in this workspace has this id, or it was retracted. To see those there are: constellation bundle list",
  );
}

/** Newest first. */
export async function listBundles(tx: Tx, query: PageQuery & { channel?: string }): Promise<Page<Manifest>> {
  const channel = query.channel === undefined ? undefined : await accessChannel(tx, query.channel);
  const rows = await tx.rows<Positioned<Manifest>>(sql`
    select m.position, ${MANIFEST_VIEW} as item from ${PUBLISHED}
    where m.workspace_id = ${tx.workspaceId} and m.bundle_id is not null and m.position < ${query.cursor ?? NEWEST}
      ${channel ? sql`and m.channel_id = ${channel.id}` : sql``}
    order by m.position desc limit ${query.limit + 1}`);
  return toPage(rows, query.limit);
}

export async function readBundleFile(tx: Tx, id: string, path: string): Promise<{ path: string; content: Buffer }> {
  // In pieces, since decoding one large value stalls other requests. The inner query unpacks it once for them all.
  const pieces = await tx.rows<{ path: string; piece: Buffer }>(sql`
    select path, substring(whole from generate_series(1, greatest(bytes, 1), ${PIECE_BYTES}) for ${PIECE_BYTES}) as piece
    from (
      select path, bytes, content || ''::bytea as whole from bundle_files
      where workspace_id = ${tx.workspaceId} and bundle_id = ${id}
        and path = ${normalizeBundlePath(path)}
      offset 0) file`);
  if (pieces[0]) return { path: pieces[0].path, content: Buffer.concat(pieces.map(({ piece }) => piece)) };
  throw new ConstellationError(
    "not_found",
    "No bundle has this id and a file at this path. Its manifest lists the paths.",
  );
}
