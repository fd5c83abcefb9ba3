import fc from "fast-check";
import { expect, test } from "vitest";
import { afterChange, afterCheck, newSearch, nextCheck } from "../../domain/jobs/bisect.js";

const SEEDED = { seed: 20, numRuns: 1000 };
const upTo = (length: number) => Array.from({ length }, (_, index) => index);

/** Lands a queue. `passes` is asked about a whole tree, as the list of the commits in it. */
function land(size: number, passes: (tree: number[], checksSoFar: number) => boolean) {
  const run = { landed: [], blamed: [], checks: [], isBroken: false };
  let [search, queue] = [newSearch<number>(), upTo(size)];
  for (;;) {
    const waiting = queue.filter((one) => !search.accused.includes(one));
    const batch = nextCheck(search, waiting);
    if (!batch) return run;
    const tree = [...run.landed, ...batch];
    const passed = passes(tree, run.checks.length);
    run.checks.push({ tree, passed });
    const found = afterCheck(search, batch, passed);
    if (found.isBroken) return { ...run, isBroken: true };
    run.landed.push(...found.land);
    run.blamed.push(...found.blame);
    queue = queue.filter((one) => !found.land.includes(one) && !found.blame.includes(one));
    search = found.search;
  }
}

const without = (bad: number[]) => (tree: number[]) => !bad.some((one) => tree.includes(one));

function* placements(size: number, bad: number, from = 0): Generator<number[]> {
  if (bad === 0) return yield [];
  for (let first = from; first < size; first++)
    for (const rest of placements(size, bad - 1, first + 1)) yield [first, ...rest];
}

test.each([
  [0, 1, 1],
  [1, 32, 10],
  [2, 496, 18],
  [4, 35_960, 30],
])("of 32 tasks %i are bad: in all %i placements just those are blamed, within %i checks", (bad, ways, most) => {
  const runs = Array.from(placements(32, bad), (placed) => {
    const { landed, blamed, checks } = land(32, without(placed));
    return { isRight: String(blamed) === String(placed) && landed.length === 32 - bad, checks: checks.length };
  });
  expect(runs.filter(({ isRight }) => isRight)).toHaveLength(ways);
  expect(runs.reduce((worst, { checks }) => Math.max(worst, checks), 0)).toBeLessThanOrEqual(most);
});

test("each bad task costs a number of checks that grows with the logarithm of the queue", () => {
  const queues = fc.integer({ min: 1, max: 100 }).chain((size) => fc.tuple(fc.constant(size), fc.subarray(upTo(size))));
  fc.assert(
    fc.property(queues, ([size, bad]) => {
      const { blamed, checks } = land(size, without(bad));
      expect(blamed).toEqual(bad);
      expect(checks.length).toBeLessThanOrEqual(1 + bad.length * (Math.ceil(Math.log2(size)) + 3));
    }),
    { ...SEEDED, numRuns: 200 },
  );
});

test("of two tasks that fail only together, the earlier lands and the later goes back", () => {
  for (const [first, second] of placements(32, 2)) {
    const { landed, blamed, checks } = land(32, (tree) => !(tree.includes(first) && tree.includes(second)));
    expect([landed.length, blamed, checks.length <= 10]).toEqual([31, [second], true]);
  }
});

test("one flaky failure, wherever it falls, blames nobody else and stops nothing", () => {
  fc.assert(
    fc.property(fc.subarray(upTo(32), { maxLength: 4 }), fc.nat(30), (bad, flake) => {
      const { blamed, isBroken } = land(32, (tree, soFar) => soFar !== flake && without(bad)(tree));
      expect({ blamed, isBroken }).toEqual({ blamed: bad, isBroken: false });
    }),
    SEEDED,
  );
});

test("whatever the check answers, it ends, only a tree that passed lands, and blame takes two failures of one tree", () => {
  fc.assert(
    fc.property(
      fc.integer({ min: 1, max: 32 }),
      fc.array(fc.boolean(), { minLength: 300, maxLength: 300 }),
      (size, answers) => {
        const { landed, blamed, checks, isBroken } = land(size, (_, soFar) => answers[soFar]);
        expect(landed).toEqual(checks.findLast(({ passed }) => passed)?.tree ?? []);
        if (!isBroken) expect(landed.length + blamed.length).toBe(size);
        for (const one of blamed) {
          const last = checks.findLastIndex(({ tree }) => tree.includes(one));
          const same = checks.filter(
            ({ tree }) => String(tree) === String([...landed.filter((other) => other < one), one]),
          );
          expect(same.slice(-2).map(({ passed }) => passed)).toEqual([false, false]);
          expect(checks.slice(last).some(({ passed }) => passed)).toBe(true);
        }
      },
    ),
    SEEDED,
  );
});

test("a machine that breaks at any moment blames nobody who is good, and is found out", () => {
  fc.assert(
    fc.property(fc.subarray(upTo(32), { maxLength: 4 }), fc.nat(30), (bad, breaksAt) => {
      const { blamed, checks, isBroken } = land(32, (tree, soFar) => soFar < breaksAt && without(bad)(tree));
      expect(bad).toEqual(expect.arrayContaining(blamed));
      expect(isBroken).toBe(checks.length > breaksAt);
      expect(checks.length).toBeLessThanOrEqual(breaksAt + 16);
    }),
    SEEDED,
  );
});

test("what was learnt is dropped when a commit leaves the queue or the head moves", () => {
  const search = { ...newSearch(), suspects: [3, 4], accused: [1, 2] };
  expect(afterChange(search, () => true, false)).toEqual(search);
  expect(afterChange(search, (one) => one !== 1, false)).toMatchObject({ suspects: [3, 4], accused: [2] });
  expect(afterChange(search, (one) => one !== 4, false)).toMatchObject({ suspects: [], accused: [1, 2] });
  expect(afterChange(search, () => true, true)).toEqual(newSearch());
});
