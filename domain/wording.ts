export function count(number: number, one: string, many = `${one}s`): string {
  return `${number} ${number === 1 ? one : many}`;
}

const UNITS = [
  ["d", 86_400_000],
  ["h", 3_600_000],
  ["m", 60_000],
  ["s", 1000],
] as const;

/** A length of time in its largest unit. Intl would cost more start-up time than the request. */
export function duration(ms: number): string {
  const [unit, size] = UNITS.find(([, size]) => ms >= size * (size > 1000 ? 1.5 : 1)) ?? ["ms", 1];
  return `${Math.max(0, Math.round(ms / size))}${unit}`;
}

/** A word as it has to be typed in a shell. */
export function shellWord(word: string): string {
  return /^[\w./:@%+,\u00c0-\u1fff\u3040-\ud7ff-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}
