import type { SQL } from "drizzle-orm";
import { z } from "zod";
import type { Page } from "../../domain/schemas/common.js";
import { Int, type Queries, type Statement } from "./queries.js";

/** The cursor that lies after every row, for lists that start with the newest. */
export const NEWEST = Number.MAX_SAFE_INTEGER;

const Positioned = z.object({ position: Int, item: z.unknown() });

/** `query` selects `position` and `item`, for one row more than the page holds. */
export function readPage<Item>(tx: Queries, shape: z.ZodType<Item>, limit: number, query: SQL): Statement<Page<Item>> {
  return tx.all(Positioned, query).map((rows) => {
    const last = rows.length > limit ? rows[limit - 1] : undefined;
    const items = rows.slice(0, limit).map(({ item }) => shape.parse(item));
    return { items, next: last ? String(last.position) : null };
  });
}
