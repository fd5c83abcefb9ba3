import { execFileSync } from "node:child_process";
import { setTimeout as delay } from "node:timers/promises";

export function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)] ?? Number.NaN;
}

export async function timeOf(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** The median of `count` samples, after a third as many to warm up. Each starts on an idle machine, `restMs` after the last. */
export async function p50(count: number, restMs: number, sample: () => Promise<number>): Promise<number> {
  const samples: number[] = [];
  for (let index = -Math.ceil(count / 3); index < count; index++) {
    const ms = await sample();
    if (index >= 0) samples.push(ms);
    if (restMs > 0) await delay(restMs);
  }
  return median(samples);
}

/** Runs `work` `count` times, `width` at a time, and returns how many finished each second. */
export async function rateOf(count: number, width: number, work: (index: number) => Promise<unknown>): Promise<number> {
  let next = 0;
  const lane = async (): Promise<void> => {
    while (next < count) await work(next++);
  };
  return count / ((await timeOf(() => Promise.all(Array.from({ length: width }, lane)))) / 1000);
}

export async function waitUntil(
  what: string,
  limitMs: number,
  holds: () => Promise<boolean> | boolean,
  everyMs = 20,
): Promise<void> {
  for (const deadline = Date.now() + limitMs; !(await holds()); await delay(everyMs)) {
    if (Date.now() > deadline) throw new Error(`Gave up waiting for ${what}`);
  }
}

export function residentMegabytes(pid: number | undefined): number {
  return Number(execFileSync("ps", ["-o", "rss=", "-p", String(pid)], { encoding: "utf8" })) / 1024;
}

export function figure(value: number): string {
  return value >= 100 ? value.toFixed(0) : value >= 10 ? value.toFixed(1) : value.toFixed(2);
}

export interface Comparison {
  work: string;
  unit: string;
  measured: number;
  floor: number;
  against: string;
  atMost?: number;
  atLeast?: number;
}

export function report({ work, unit, measured, floor, against, atMost, atLeast }: Comparison): void {
  const ratio = measured / floor;
  const met = ratio <= (atMost ?? Number.POSITIVE_INFINITY) && ratio >= (atLeast ?? 0);
  const target = atMost ? `at most ${atMost} x` : atLeast && `at least ${atLeast} x`;
  const verdict = target ? `; target ${target}: ${met ? "met" : "MISSED"}` : "";
  console.log(
    `${work}: ${figure(measured)} ${unit} = ${figure(ratio)} x ${against} (${figure(floor)} ${unit})${verdict}`,
  );
}
