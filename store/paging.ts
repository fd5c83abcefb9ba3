import type { Page } from "../domain/schemas/common.js";

/** The cursor that lies after every row, for lists that start with the newest. */
export const NEWEST = Number.MAX_SAFE_INTEGER;

/** A list's query selects rows in this shape, one more than the page holds. */
export interface Positioned<Item> {
  position: number;
  item: Item;
}

export function toPage<Item>(rows: Positioned<Item>[], limit: number): Page<Item> {
  const last = rows.length > limit ? rows[limit - 1] : undefined;
  return { items: rows.slice(0, limit).map(({ item }) => item), next: last ? String(last.position) : null };
}
