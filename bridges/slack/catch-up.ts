import type { LinkRef } from "../../domain/slack/records.js";
import { isDrawingOf } from "./blocks.js";
import type { Parts } from "./host.js";
import { hearThread } from "./inbound.js";
import { earliestTs } from "./mirror.js";

/** Reads the replies to a link's cards that no event has brought. Any process may, since each reply counts once. */
export async function catchUp(parts: Parts, ref: LinkRef): Promise<void> {
  const { ledger, web } = parts;
  const link = await ledger.link(ref);
  const cards = link?.isLive ? await ledger.cards(link) : [];
  if (!link || !cards[0]) return;
  const history = await web.history(link.slackChannel, earliestTs(cards[0]));
  for (const parent of history.toReversed()) {
    const { ts, reply_count: count = 0, latest_reply: latest = "" } = parent;
    const posted = count > 0 && cards.find((card) => (card.ts ? card.ts === ts : isDrawingOf(card.id, parent)));
    // Counting what was heard would not do: a deleted reply would make up for a missed one.
    const mark = `through ${latest}`;
    if (!posted || posted.heard.includes(mark)) continue;
    await hearThread(parts, link, posted, ts);
    await ledger.markHeard(link, posted.id, mark);
  }
}
