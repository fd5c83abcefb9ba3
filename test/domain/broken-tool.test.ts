import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { judgeRun, NEW_TOOL, needsPerson, tasksToTryLast } from "../../domain/tasks/broken-tool.js";

const NOW = 1_800_000_000_000;
const HOUR = 3_600_000;
const quick = (taskId, more = {}) => ({
  taskId,
  succeeded: false,
  exitCode: 1,
  timedOut: false,
  durationMs: 40,
  changed: false,
  ...more,
});
const good = (taskId) => quick(taskId, { succeeded: true, exitCode: 0 });

function play(runs, once = false) {
  let record = NEW_TOOL;
  return runs.map((run) => {
    const judged = judgeRun(record, run, NOW, once);
    record = judged.record;
    return judged;
  });
}
const outcomes = (runs, once = false) => play(runs, once).map(({ outcome }) => outcome);

describe("a broken tool", () => {
  test("rests longer each time, and every ten minutes from the third run", () => {
    const rests = play(["a", "b", "a", "c", "a"].map((id) => quick(id))).map(({ restMs }) => restMs);
    expect(rests).toEqual([2000, 15_000, 600_000, 600_000, 600_000]);
  });

  test("needs a person from the third run, unless it says that it will work later", () => {
    const records = play([quick("a"), quick("a"), quick("a")]).map(({ record }) => record);
    expect(records.map((record) => needsPerson(record, quick("a")))).toEqual([false, false, true]);
    for (const later of [{ exitCode: 75 }, { overLimit: true }, { retryAt: NOW + HOUR }])
      expect(needsPerson(records[2], quick("a", later))).toBe(false);
  });

  test("is not blamed once it has finished another task", () => {
    const runs = [quick("a"), good("b"), quick("a"), quick("a")];
    expect(outcomes(runs)).toEqual(["broken", "finished", "failed", "broken"]);
    expect(play(runs).map(({ record }) => tasksToTryLast(record))).toEqual([["a"], [], ["a"], ["a"]]);
  });

  test.each([{ changed: true }, { durationMs: 30_000 }, { timedOut: true, exitCode: 75 }])(
    "is not seen in %o",
    (more) => {
      expect(outcomes([quick("a", more)])).toEqual(["failed"]);
    },
  );

  test("is taken at its word, also with --once", () => {
    const slow = { changed: true, durationMs: HOUR };
    const runs = [quick("a"), quick("a", { ...slow, exitCode: 75 }), quick("a", { ...slow, toolAtFault: true })];
    expect(outcomes(runs, true)).toEqual(["failed", "broken", "broken"]);
  });

  test.each([
    [5 * HOUR, 5 * HOUR],
    [1, 2000],
    [-HOUR, 2000],
    [1e12, 168 * HOUR],
  ])("that names a time %d ms ahead rests for %d", (ahead, restMs) => {
    expect(play([quick("a", { retryAt: NOW + ahead })])[0]).toMatchObject({ outcome: "broken", restMs });
  });

  test("fails no more tasks at once than it has shown it can finish", () => {
    const run = fc.tuple(fc.constantFrom("a", "b", "c"), fc.boolean()).map(([id, ok]) => (ok ? good(id) : quick(id)));
    fc.assert(
      fc.property(fc.array(run), (runs) => {
        const judged = outcomes(runs);
        const finished = judged.filter((outcome) => outcome === "finished").length;
        for (const id of "abc") {
          const attempts = runs.filter(({ taskId }, index) => taskId === id && judged[index] === "failed").length;
          expect(attempts).toBeLessThanOrEqual(finished);
        }
      }),
      { seed: 1 },
    );
  });
});
