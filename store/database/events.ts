import { type SQL, sql } from "drizzle-orm";
import pg from "pg";
import { connectionOptions, hangUp } from "./connection.js";
import type { Database } from "./database.js";
import { list, type Tx } from "./queries.js";

/** A hint to look at the database now. It carries ids only, and may be lost. */
export interface StoreEvent {
  /** These participants' inboxes have something new. */
  inboxes?: string[];
  /** Something in this channel has changed. With `seq`, its messages up to that are in the inboxes. */
  channel?: { id: string; seq?: number };
  revokedTokenIds?: string[];
  /** Each of these should look for a task. */
  takers?: string[];
  /** The channel `offeredIn` may have a task for any one of these. */
  offeredTo?: string[];
  offeredIn?: string;
  /** Something that an open page could be showing has changed in this workspace. */
  changeIn?: string;
}

export interface Subscriber {
  onEvent(event: StoreEvent): void;
  /** Listening has begun, or begun again. Whatever happened before was not heard. */
  onListening(): void;
}

const TOPIC = "constellation";
const ID_LISTS = ["inboxes", "revokedTokenIds", "takers", "offeredTo"] as const;
// A notification holds at most 8,000 bytes, so an event has only one list that can be long.
const IDS_PER_EVENT = 400;
const RECONNECT_MS = 500;

/** Tells every API process, once the transaction commits. */
export async function announce(tx: Tx, ...events: StoreEvent[]): Promise<void> {
  const payloads = events.flatMap(inPieces).map((piece) => JSON.stringify(piece));
  if (payloads.length > 0) await tx.run(sql`select pg_notify(${TOPIC}, unnest(${list(payloads)}::text[]))`);
}

function inPieces(event: StoreEvent): StoreEvent[] {
  const longest = Math.max(1, ...ID_LISTS.map((name) => event[name]?.length ?? 0));
  return Array.from({ length: Math.ceil(longest / IDS_PER_EVENT) }, (_, index) => {
    const piece = { ...event };
    for (const name of ID_LISTS) piece[name] = event[name]?.slice(index * IDS_PER_EVENT, (index + 1) * IDS_PER_EVENT);
    return piece;
  });
}

/** An expression that announces a small event, as part of another statement. */
export function notifying(event: StoreEvent): SQL {
  return sql`pg_notify(${TOPIC}, ${JSON.stringify(event)})`;
}

/** Listens on a connection of its own, which it replaces whenever it breaks. Returns the function that stops it. */
export function subscribe({ url, limitMs }: Database, subscriber: Subscriber): () => Promise<void> {
  let current: pg.Client | undefined;
  let timer: NodeJS.Timeout | undefined;

  function connect(): void {
    const client = new pg.Client({ ...connectionOptions(url, limitMs), query_timeout: limitMs });
    current = client;
    const replace = (): void => {
      if (current !== client) return;
      current = undefined;
      clearTimeout(timer);
      hangUp(client);
      timer = setTimeout(connect, RECONNECT_MS);
    };
    // A connection that only listens would never notice that the other end is gone.
    const probeLater = (): void => {
      if (current === client) timer = setTimeout(() => client.query("select 1").then(probeLater, replace), limitMs);
    };
    client.on("error", replace).on("end", replace);
    client.on("notification", ({ payload }) => subscriber.onEvent(JSON.parse(payload ?? "{}")));
    client
      .connect()
      .then(() => client.query(`listen ${TOPIC}`))
      .then(() => subscriber.onListening())
      .then(probeLater, replace);
  }

  connect();
  return async () => {
    const client = current;
    current = undefined;
    clearTimeout(timer);
    await client?.end();
  };
}
