import fc from "fast-check";
import { expect, test } from "vitest";
import { type Stretch, scaleOf } from "../../web/jobs/scale.js";

const DAY = 86_400_000;
const stretch = fc.tuple(fc.nat(DAY), fc.nat(DAY / 24)).map(([from, length]): Stretch => [from, from + length]);

test("a timeline's scale keeps the order of times, and folds no work and no tick away", () => {
  fc.assert(
    fc.property(fc.array(stretch), fc.nat(DAY), fc.nat(DAY), (work, a, b) => {
      const { at, folds, ticks } = scaleOf([0, 2 * DAY], work);
      expect([at(-1), at(3 * DAY)]).toEqual([0, 1]);
      expect(at(Math.min(a, b))).toBeLessThanOrEqual(at(Math.max(a, b)));
      const { times } = ticks(0.1);
      expect(times.length).toBeLessThanOrEqual(11);
      for (const [from, to] of folds) {
        expect(work.filter(([start, end]) => start < to && end > from)).toEqual([]);
        expect(times.filter((time) => time > from && time < to)).toEqual([]);
      }
    }),
    { seed: 23 },
  );
});
