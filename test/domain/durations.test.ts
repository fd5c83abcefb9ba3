import fc from "fast-check";
import { expect, test } from "vitest";
import { momentIn } from "../../cli/input/times.js";
import { parseDuration } from "../../domain/durations.js";

test.each([
  ["12h", 43_200_000],
  [" 1H 30 mins ", 5_400_000],
  ["2 days", 172_800_000],
  [".5h", 1_800_000],
  ["12", undefined],
  ["1 2h", undefined],
  ["5ms", undefined],
  ["3 months", undefined],
  ["", undefined],
])("%j is %s ms", (typed, ms) => expect(parseDuration(typed)).toBe(ms));

test("the parts of a length of time add up", () => {
  fc.assert(
    fc.property(fc.nat(999), fc.nat(999), fc.constantFrom("", " "), (hours, minutes, gap) => {
      expect(parseDuration(`${hours}${gap}h${gap}${minutes}${gap}m`)).toBe((hours * 60 + minutes) * 60_000);
    }),
    { seed: 12 },
  );
});

test("a time of day is the nearest on its side of now, and a date that does not exist is refused", () => {
  for (const time of ["0:00", "07:30", "23:59"]) {
    const [past, future] = [momentIn("past")(time), momentIn("future")(time)].map(Date.parse);
    expect([past <= Date.now(), future >= Date.now(), future - past <= 25 * 3_600_000]).toEqual([true, true, true]);
  }
  expect(momentIn("future")("2030-01-31t08:00+01:00")).toBe("2030-01-31T07:00:00.000Z");
  for (const typed of ["2030-02-31", "tomorrow", "25:00"])
    expect(() => momentIn("future")(typed)).toThrow("such as 12h");
});
