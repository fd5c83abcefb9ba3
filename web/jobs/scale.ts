/** From and to, in milliseconds. */
export type Stretch = [number, number];

export interface Scale {
  /** Where a time stands, from 0 to 1. */
  at(ms: number): number;
  /** The long times in which nothing ran, which are drawn short. */
  folds: Stretch[];
  /** Round times outside the folds, at least this share of the width apart. */
  ticks(apart: number): { times: number[]; stepMs: number };
}

const SHORTEST_FOLD_MS = 60_000;
/** As shares of the time in which something ran: the longest gap that is drawn whole, and a fold's width. */
const [LONGEST_GAP, FOLD_WIDTH] = [0.25, 0.12];
const STEPS_MS = [1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 21_600, 43_200, 86_400].map(
  (seconds) => seconds * 1000,
);

/** A night's work may take an hour and then wait for eight, which would leave no room for the hour. */
export function scaleOf([start, last]: Stretch, work: Stretch[]): Scale {
  const end = Math.max(last, start + 1);
  const clamp = (ms: number): number => Math.min(end, Math.max(start, ms));
  const busy = merged(work.map(([from, to]) => [clamp(from), clamp(to)]));
  const busyMs = busy.reduce((sum, [from, to]) => sum + to - from, 0);
  const gaps = [...busy, [end, end]].map(([to = end], index): Stretch => [busy[index - 1]?.[1] ?? start, to]);
  const folds =
    busyMs > 0 ? gaps.filter(([from, to]) => to - from > Math.max(SHORTEST_FOLD_MS, busyMs * LONGEST_GAP)) : [];
  const foldMs = (busyMs * FOLD_WIDTH) / Math.max(1, folds.length / 3);

  const drawn = (ms: number): number =>
    folds.reduce((sum, [from, to]) => {
      const within = Math.min(to, Math.max(from, ms)) - from;
      return sum - within + (within / (to - from)) * foldMs;
    }, ms - start);
  const width = drawn(end);
  const at = (ms: number): number => drawn(clamp(ms)) / width;

  function ticks(apart: number): ReturnType<Scale["ticks"]> {
    const stepMs =
      STEPS_MS.find((step) => step >= width * apart) ?? Math.ceil((width * apart) / 86_400_000) * 86_400_000;
    const zone = new Date(start).getTimezoneOffset() * 60_000;
    const times: number[] = [];
    for (const [index, [to]] of [...folds, [end, end] as Stretch].entries()) {
      const from = folds[index - 1]?.[1] ?? start;
      for (let ms = Math.ceil((from - zone) / stepMs) * stepMs + zone; ms <= to; ms += stepMs) {
        const before = times.at(-1);
        if (before === undefined || at(ms) - at(before) >= apart * 0.999) times.push(ms);
      }
    }
    return { times, stepMs };
  }

  return { at, folds, ticks };
}

/** In order, and none touching another. */
export function merged(stretches: Stretch[]): Stretch[] {
  const result: Stretch[] = [];
  for (const [from, to] of stretches.toSorted(([a], [b]) => a - b)) {
    const last = result.at(-1);
    if (last && from <= last[1]) last[1] = Math.max(last[1], to);
    else result.push([from, to]);
  }
  return result;
}
