import fc from "fast-check";
import { expect, test } from "vitest";
import { LADDER_SCHEDULE, planLanes } from "../../domain/ladder.js";
import { mayReach, parseAddressRanges } from "../../domain/webhooks.js";

test("the schedule is 5 s, 5 min, 30 min, 2 h, 5 h, 10 h, 10 h", () => {
  expect(LADDER_SCHEDULE.retriesMs.map((ms) => ms / 1000)).toEqual([5, 300, 1800, 7200, 18_000, 36_000, 36_000]);
});

test("every climber is in one lane of their kind; a few have a lane each, and a crowd has few lanes", () => {
  const climber = fc.record({
    online: fc.boolean(),
    hasWebhook: fc.boolean(),
    escalates: fc.boolean(),
    attemptsMade: fc.constant(0),
  });
  fc.assert(
    fc.property(fc.array(climber, { maxLength: 1500, size: "max" }), (kinds) => {
      const lanes = planLanes(kinds.map((kind, index) => ({ ...kind, recipientId: String(index) })));
      expect(lanes.flatMap(({ recipientIds }) => recipientIds.map(Number)).sort((a, b) => a - b)).toEqual([
        ...kinds.keys(),
      ]);
      const misplaced = lanes.filter(({ recipientIds, hasWebhook, escalates }) =>
        recipientIds.some((id) => kinds[id].hasWebhook !== hasWebhook || kinds[id].escalates !== escalates),
      );
      expect(misplaced).toEqual([]);
      expect(lanes.length).toBeLessThanOrEqual(22);
      if (kinds.length <= 16) expect(lanes).toHaveLength(kinds.length);
    }),
    { seed: 7, numRuns: 30 },
  );
});

test.each([
  ...["127.0.0.1", "0.0.0.0", "10.1.2.3", "172.16.0.1", "192.168.1.1", "169.254.0.1", "100.64.0.1", "198.18.0.1"],
  ...["224.0.0.1", "255.255.255.255", "192.0.2.1", "::", "::1", "fe80::1", "fd00::1", "fec0::1", "ff02::1"],
  ...[
    "::ffff:10.0.0.1",
    "::ffff:7f00:1",
    "::7f00:1",
    "64:ff9b::a00:1",
    "2002:a00:1::",
    "2001:db8::1",
    "not an address",
  ],
])("a webhook may not reach %s", (address) => expect(mayReach(address, [])).toBe(false));

test.each(["93.184.216.34", "172.32.0.1", "2606:2800:220:1::1", "::ffff:93.184.216.34"])(
  "a webhook may reach %s",
  (address) => expect(mayReach(address, [])).toBe(true),
);

test("listed ranges are allowed, and no others", () => {
  const allowed = parseAddressRanges(" 10.0.0.0/8, fd00::/8 ,127.0.0.1,");
  const reachable = (address) => mayReach(address, allowed);
  expect(["10.9.9.9", "::ffff:10.0.0.1", "fd12::1", "127.0.0.1"].every(reachable)).toBe(true);
  expect(["127.0.0.2", "192.168.0.1", "::1"].some(reachable)).toBe(false);
  expect(() => parseAddressRanges("10.0.0.0/33")).toThrow("10.0.0.0/33");
});
