import { sql } from "drizzle-orm";
import { z } from "zod";
import type { Actor } from "../../domain/actor.js";
import type { PreparedBundle } from "../../domain/bundles.js";
import { Manifest } from "../../domain/schemas/bundles.js";
import type { Page, PageQuery } from "../../domain/schemas/common.js";
import { readableChannelIds } from "../channels/readable.js";
import { NEWEST, readPage } from "../database/paging.js";
import { fixed, isoTime, type Statement, type Tx, when } from "../database/queries.js";
import { participantView } from "../members/views.js";

// A bundle and the message that publishes it have the same id.

const PIECE_BYTES = sql.raw(String(256 * 1024));
const PUBLISHED = sql.raw("messages m join bundles b on b.workspace_id = m.workspace_id and b.id = m.bundle_id");

const MANIFEST_VIEW = fixed`json_build_object(
  'id', b.id, 'title', b.title, 'notes', b.notes, 'git', b.git, 'leftOut', b.left_out,
  'author', ${participantView("m.author_id")},
  'files', array(
    select json_strip_nulls(json_build_object(
      'path', path, 'bytes', bytes, 'sha256', sha256, 'redacted', redacted,
      'redactedLines', redacted_lines, 'unlistedLines', unlisted_lines))
    from bundle_files where workspace_id = b.workspace_id and bundle_id = b.id order by path collate "C"),
  'channel', (select name from channels where workspace_id = m.workspace_id and id = m.channel_id),
  'messageId', m.id, 'threadId', m.thread_id, 'createdAt', ${isoTime("m.created_at")})`;

export async function insertBundle(tx: Tx, id: string, bundle: PreparedBundle): Promise<void> {
  const { title, notes, git, leftOut, files } = bundle;
  await tx.run(sql`
    insert into bundles (workspace_id, id, title, notes, git, left_out)
    values (${tx.workspaceId}, ${id}, ${title}, ${notes}, ${git && JSON.stringify(git)}, ${JSON.stringify(leftOut)})`);
  // One at a time: the driver copies what it sends, and other requests are served in between.
  for (const { path, content, sha256, found, redactedLines, unlistedLines } of files) {
    const redacted = found.length > 0;
    await tx.run(sql`
      insert into bundle_files (workspace_id, bundle_id, path, bytes, sha256, redacted, redacted_lines, unlisted_lines, content)
      values (${tx.workspaceId}, ${id}, ${path}, ${content.length}, ${sha256}, ${redacted},
        ${redacted ? JSON.stringify(redactedLines) : null}, ${unlistedLines || null}, ${content})`);
  }
}

export function deleteBundle(tx: Tx, id: string): Statement<unknown> {
  return tx.run(sql`delete from bundles where workspace_id = ${tx.workspaceId} and id = ${id}`);
}

export function readManifest(tx: Tx, id: string): Statement<Manifest | undefined> {
  return tx.first(
    Manifest,
    sql`select ${MANIFEST_VIEW} from ${PUBLISHED} where m.workspace_id = ${tx.workspaceId} and m.bundle_id = ${id}`,
  );
}

/** Newest first. */
export function listBundles(
  tx: Tx,
  reader: Actor,
  { cursor = NEWEST, limit }: PageQuery,
  channelId?: string,
): Statement<Page<Manifest>> {
  const query = sql`
    select m.position, ${MANIFEST_VIEW} as item from ${PUBLISHED}
    where m.workspace_id = ${tx.workspaceId} and m.bundle_id is not null and m.position < ${cursor}
      and m.channel_id = any(${readableChannelIds(reader)}) ${when(channelId, sql`and m.channel_id = ${channelId}`)}
    order by m.position desc limit ${limit + 1}`;
  return readPage(tx, Manifest, limit, query);
}

const Piece = z.instanceof(Buffer);

export function readBundleFile(tx: Tx, id: string, path: string): Statement<Buffer | undefined> {
  // In pieces, since decoding one large value stalls other requests. The inner query unpacks it once for them all.
  const query = sql`
    select substring(whole from generate_series(1, greatest(bytes, 1), ${PIECE_BYTES}) for ${PIECE_BYTES})
    from (
      select bytes, content || ''::bytea as whole from bundle_files
      where workspace_id = ${tx.workspaceId} and bundle_id = ${id} and path = ${path}
      offset 0) file`;
  return tx.all(Piece, query).map((pieces) => (pieces.length > 0 ? Buffer.concat(pieces) : undefined));
}
