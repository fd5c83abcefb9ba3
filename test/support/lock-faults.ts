import { expect } from "vitest";

const faults: string[] = [];

/** Takes a server's log, or a part of it. A retry hides a deadlock from its caller, so only the log tells. */
export function noteLockFaults(log: string) {
  faults.push(...log.split("\n").filter((line) => line.includes("Transactions deadlocked, or could have")));
}

/** For a test that causes one on purpose. */
export const takeLockFaults = () => faults.splice(0);

export function expectNoLockFaults() {
  expect(takeLockFaults().slice(0, 3), "deadlocks, and locks taken out of order").toEqual([]);
}
