const UNIT_MS: Record<string, number> = { s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000, w: 604_800_000 };

const PART =
  /(\d{1,9}(?:\.\d{1,9})?|\.\d{1,9})(?:(s)(?:ec(?:ond)?s?)?|(m)(?:in(?:ute)?s?)?|(h)(?:(?:ou)?rs?)?|(d)(?:ays?)?|(w)(?:eeks?)?)/gy;

/** "12h", "90 minutes" or "1h 30m" in milliseconds; nothing for any other text. */
export function parseDuration(typed: string): number | undefined {
  const text = typed.toLowerCase().replace(/(?<!\d)\s|\s(?![\d.])/g, "");
  const parts = [...text.matchAll(PART)];
  if (text === "" || parts.map(([part]) => part).join("") !== text) return undefined;
  return parts.reduce((sum, [, amount, ...units]) => sum + Number(amount) * (UNIT_MS[units.join("")] ?? 0), 0);
}
