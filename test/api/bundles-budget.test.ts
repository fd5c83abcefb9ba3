import fc from "fast-check";
import { expect, test } from "vitest";
import { ByteBudget } from "../../api/bundles/byte-budget.js";

test("every job runs, and together they never hold more than the budget, though some fail", async () => {
  const jobs = fc.array(fc.record({ bytes: fc.integer({ min: 1, max: 100 }), fails: fc.boolean() }));
  const property = fc.asyncProperty(fc.scheduler(), jobs, async (scheduler, planned) => {
    const budget = new ByteBudget(100);
    let held = 0;
    const peaks: number[] = [];
    const running = planned.map(({ bytes, fails }) =>
      budget.spend(bytes, async () => {
        held += bytes;
        peaks.push(held);
        await scheduler.schedule(Promise.resolve());
        held -= bytes;
        if (fails) throw new Error("refused");
      }),
    );
    await scheduler.waitFor(Promise.allSettled(running));
    expect(peaks).toHaveLength(planned.length);
    expect(Math.max(0, ...peaks)).toBeLessThanOrEqual(100);
  });
  await fc.assert(property, { seed: 1 });
});
