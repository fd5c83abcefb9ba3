import { z } from "zod";
import { parseDuration } from "../durations.js";
import { DEFAULT_PAGE_ITEMS, LIMITS } from "../limits.js";

/** Text that Postgres can hold. */
export const Storable = z
  .string()
  .refine((text) => !text.includes("\0"), "holds a NUL character; remove it, or share the data as a bundle")
  .refine((text) => text.isWellFormed(), "holds half of a surrogate pair; send whole Unicode characters");

/** One line that others will see. */
export const Label = Storable.trim()
  .min(1, "is empty")
  .max(250)
  .regex(/^\P{Cc}*$/u, "must be one line, without control characters");

/** A handle or channel name as typed; `normalizeName` makes it comparable. */
export const TypedName = Storable.max(250).describe("Case, surrounding spaces and a leading # or @ are ignored");

export const Id = Storable.max(250).trim().toLowerCase();
export const ChannelNames = z.array(TypedName).max(200);
export const Timestamp = z.string().meta({ format: "date-time" });

export const Moment = z.iso
  .datetime({ offset: true, error: 'is not a time such as "2030-01-31T08:00:00Z"' })
  .transform((time) => new Date(time))
  .refine((time) => time.getUTCFullYear() >= 1970 && time.getUTCFullYear() <= 9999, "is not between 1970 and 9999")
  .transform((time) => time.toISOString());

export const Since = z
  .string()
  .trim()
  .transform((typed) => {
    const ms = parseDuration(typed);
    // An unescaped "+" in a query string arrives as a space.
    return ms === undefined
      ? typed.replace(/ (?=\d\d:\d\d$)/, "+")
      : new Date(Math.max(0, Date.now() - ms)).toISOString();
  })
  .pipe(Moment)
  .describe('A time, or how long ago, such as "12h"');

export const MessageText = Storable.regex(/\S/, "is empty; write something").describe("At most 64 KiB");

export const PageQuery = z.object({
  limit: z.coerce.number().int().min(1).max(LIMITS.pageItems).default(DEFAULT_PAGE_ITEMS),
  cursor: z
    .string()
    .regex(/^\d{1,15}$/, "is not a cursor; pass the `next` of the page before, or leave it out")
    .transform(Number)
    .optional(),
});
export type PageQuery = z.output<typeof PageQuery>;

export const ChannelPageQuery = PageQuery.extend({ channel: TypedName.optional() });

export const LifeInHours = z
  .number()
  .positive()
  .max(24 * 365);

/** What narrows a new token. */
export const TokenScope = z.strictObject({
  postOnly: ChannelNames.min(1).optional().describe("It sends to these channels and reads nothing"),
  expiresInHours: LifeInHours.optional(),
});
export type TokenScope = z.infer<typeof TokenScope>;

export const WaitSeconds = z.coerce
  .number()
  .min(0)
  .max(LIMITS.waitSeconds)
  .default(0)
  .describe("Seconds to wait for something new when there is nothing yet");

export interface Page<Item> {
  items: Item[];
  next: string | null;
}

export const hasItems = ({ items }: Page<unknown>): boolean => items.length > 0;

export function pageOf<Item extends z.ZodType>(
  item: Item,
): z.ZodObject<{ items: z.ZodArray<Item>; next: z.ZodNullable<z.ZodString> }> {
  return z.object({ items: z.array(item), next: z.string().nullable() });
}

export const NoContent = z.void().describe("Done");
export const NoFields = z.strictObject({});

export const Redaction = z.object({ kind: z.string(), count: z.int(), where: z.string() });
export type Redaction = z.infer<typeof Redaction>;

export const IdempotencyHeader = z.looseObject({
  "idempotency-key": z
    .string()
    .min(1)
    .max(255)
    .optional()
    .describe("The same key and body give the first answer again, for 24 hours"),
});
