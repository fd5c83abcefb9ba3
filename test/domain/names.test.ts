import fc from "fast-check";
import { expect, test } from "vitest";
import { deriveAgentName, nearMatches, parseChannelName, parseHandle } from "../../domain/names.js";

test.each([" @Ada ", "ADA", "\ufeffada\r\n", "ＡＤＡ", "a\u200bda"])("%j is the handle ada", (typed) =>
  expect(parseHandle(typed)).toBe("ada"),
);

test.each([
  ["Ada Lovelace", "ada-lovelace"],
  ["José", "jose"],
  ["-ada", "ada"],
  ["ada/bo", "ada-bo"],
])("%j is refused as a handle, and %j offered", (typed, offered) =>
  expect(() => parseHandle(typed)).toThrow(`"${offered}"`),
);

test("channel names may be in any script, and compare in one form", () => {
  expect(parseChannelName(" #Счёт")).toBe("счёт");
  expect(parseChannelName("cafe\u0301")).toBe("café");
  for (const bad of ["", "#", "two words", "..", "a/b", "x".repeat(65)])
    expect(() => parseChannelName(bad)).toThrow("channel name");
});

test("a derived name is the owner and the host, numbered when taken", () => {
  expect(deriveAgentName("ada", "Ada's MacBook.local", new Set())).toBe("ada-adas-macbook");
  expect(deriveAgentName("ada", "box", new Set(["ada-box", "ada-box-2"]))).toBe("ada-box-3");
  expect(deriveAgentName("ada", "電脳", new Set())).toBe("ada-agent");
});

test("a derived name is always a free handle that is not the owner's", () => {
  fc.assert(
    fc.property(
      fc.stringMatching(/^[a-z0-9]([a-z0-9._-]{0,62}[a-z0-9])?$/),
      fc.string({ unit: "grapheme", size: "large" }),
      (owner, host) => {
        const first = deriveAgentName(owner, host, new Set([owner]));
        const second = deriveAgentName(owner, host, new Set([owner, first]));
        expect([parseHandle(first), parseHandle(second)]).toEqual([first, second]);
        expect(new Set([owner, first, second]).size).toBe(3);
      },
    ),
    { seed: 7 },
  );
});

test("near matches are typos and longer forms, closest first", () => {
  expect(nearMatches("reviwer", ["billing", "reviewers", "reviewer"])).toEqual(["reviewer", "reviewers"]);
  expect(nearMatches("laptop", ["ada-laptop", "ada"])).toEqual(["ada-laptop"]);
});
