import fc from "fast-check";
import { expect, test } from "vitest";
import { ByteBudget } from "../../api/bundles/byte-budget.js";

test("every upload runs, within the budget and its holder's share, though some fail", async () => {
  const upload = {
    holder: fc.constantFrom("a", "b", "c"),
    bytes: fc.integer({ min: 1, max: 60 }),
    fails: fc.boolean(),
  };
  const property = fc.asyncProperty(fc.scheduler(), fc.array(fc.record(upload)), async (scheduler, planned) => {
    const budget = new ByteBudget(100, 60);
    const held = { a: 0, b: 0, c: 0 };
    const peaks: { all: number; own: number }[] = [];
    const running = planned.map(({ holder, bytes, fails }) =>
      budget.spend(holder, bytes, async () => {
        held[holder] += bytes;
        peaks.push({ all: held.a + held.b + held.c, own: held[holder] });
        await scheduler.schedule(Promise.resolve());
        held[holder] -= bytes;
        if (fails) throw new Error("refused");
      }),
    );
    await scheduler.waitFor(Promise.allSettled(running));
    expect(peaks).toHaveLength(planned.length);
    expect(peaks.filter(({ all, own }) => all > 100 || own > 60)).toEqual([]);
  });
  await fc.assert(property, { seed: 1 });
});
