/** Times cross the store's boundary as ISO 8601 strings. */
export const TIME = { withTimezone: true, mode: "string" } as const;
export const NUMBER = { mode: "number" } as const;
