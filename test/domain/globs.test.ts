import fc from "fast-check";
import { expect, test } from "vitest";
import { globsOverlap } from "../../domain/globs.js";

test.each([
  ["src/**", "src/a/b.ts", true],
  ["src", "./SRC/a.ts", true],
  ["src\\a\\", "src/a/b.ts", true],
  ["**/*.ts", "src/**", true],
  ["src/{a,b}.ts", "src/b.ts", true],
  ["{src/a,lib}/x.ts", "lib/x.ts", true],
  ["src/a/**, src/b/**", "src/b/x.ts", true],
  ["src/v1.2", "src/*/x.ts", true],
  ["lib/three.js", "lib/three.js/x.ts", true],
  ["a.ts", "**/*.md", false],
  ["src/*.ts", "src/*.md", false],
  ["src/*.ts", "src/a/b.ts", false],
  ["src/billing", "src/billing-old/a.ts", false],
  ["a.ts", "b.ts", false],
])("%s and %s overlap: %s", (a, b, expected) => {
  expect([globsOverlap([a], [b]), globsOverlap([b], [a])]).toEqual([expected, expected]);
});

test("two globs that were made from one path overlap", () => {
  const name = fc.stringMatching(/^[a-c]{1,3}(\.[ab])?$/);
  const blurs = [
    (part: string) => part,
    () => "*",
    () => "**",
    (part: string) => `**/${part}`,
    (part: string) => `${part[0]}*`,
    (part: string) => `?${part.slice(1)}`,
    (part: string) => `{x,${part}}`,
    (part: string) => `[a-c]${part.slice(1)}`,
  ];
  const blur = fc.constantFrom(...blurs);
  fc.assert(
    fc.property(fc.array(fc.tuple(name, blur, blur), { minLength: 1, maxLength: 5 }), (parts) =>
      globsOverlap(
        [parts.map(([part, one]) => one(part)).join("/")],
        [parts.map(([part, , other]) => other(part)).join("/")],
      ),
    ),
    { seed: 12, numRuns: 2000 },
  );
});
