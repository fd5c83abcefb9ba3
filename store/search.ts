import { sql } from "drizzle-orm";
import { ConstellationError } from "../domain/errors.js";
import type { Page, PageQuery } from "../domain/schemas/common.js";
import type { Message } from "../domain/schemas/messages.js";
import { queryTerms } from "../domain/words.js";
import { channelIdFilter } from "./channels.js";
import { list, type Tx } from "./database.js";
import { NEWEST, type Positioned, toPage } from "./paging.js";
import { accessParticipant } from "./participants.js";
import { MESSAGE_VIEW } from "./views.js";

export interface SearchQuery extends PageQuery {
  q: string;
  channel?: string;
  from?: string;
}

/** Messages that hold every word of the query, newest first. */
export async function searchMessages(tx: Tx, query: SearchQuery): Promise<Page<Message>> {
  const terms = queryTerms(query.q);
  if (terms.length === 0) {
    throw new ConstellationError("invalid_request", "Search for at least one word or number; punctuation is ignored.");
  }
  const channelId = (await channelIdFilter(tx, query.channel)) ?? null;
  const authorId = query.from === undefined ? null : (await accessParticipant(tx, query.from)).id;
  const rows = await tx.rows<Positioned<Message>>(sql`
    select found.position,
      (select ${MESSAGE_VIEW} from messages m where m.workspace_id = ${tx.workspaceId} and m.id = found.id) as item
    from search_messages(${list(terms)}, ${channelId}, ${authorId}, ${query.cursor ?? NEWEST}, ${query.limit + 1}) found
    order by found.position desc`);
  return toPage(rows, query.limit);
}
