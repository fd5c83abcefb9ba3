const UNIT_MS: Record<string, number> = { s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000, w: 604_800_000 };

/** "12h", "90m" or "1h 30m" in milliseconds; nothing for any other text. */
export function parseDuration(typed: string): number | undefined {
  const text = typed.toLowerCase().replace(/\s/g, "");
  if (!/^(?:\d{1,6}(?:\.\d{1,6})?[smhdw])+$/.test(text)) return undefined;
  const parts = Array.from(
    text.matchAll(/([\d.]+)(\D)/g),
    ([, count, unit = ""]) => Number(count) * (UNIT_MS[unit] ?? 0),
  );
  return parts.reduce((sum, ms) => sum + ms);
}
