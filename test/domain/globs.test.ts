import fc from "fast-check";
import { expect, test } from "vitest";
import { GlobIndex } from "../../domain/globs.js";

function globsOverlap(some: string[], others: string[]) {
  const index = new GlobIndex<true>();
  for (const glob of others) index.add(glob, true);
  return index.find(some) ?? false;
}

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
  ["?.ts", "😀.ts", true],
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

test("two globs overlap exactly if some short path fits both", () => {
  const words = (letters: string[], most: number): string[][] =>
    most === 0 ? [[]] : [[], ...letters.flatMap((first) => words(letters, most - 1).map((rest) => [first, ...rest]))];
  const cases = [
    { items: ["a", "b", "?", "*"], among: ["a", "b"], between: "", as: { "*": ".*", "?": "." } },
    { items: ["a", "b", "*", "**"], among: ["a", "b"], between: "/", as: { "**": ".*", "*": "." } },
  ];
  for (const { items, among, between, as } of cases) {
    const paths = words(among, 8).map((word) => word.join(""));
    const pattern = fc.array(fc.constantFrom(...items), { minLength: 1, maxLength: 4 });
    const matcher = (parts: string[]) => new RegExp(`^${parts.map((part) => as[part] ?? part).join("")}$`);
    const glob = (parts: string[]) => `${["x", ...parts, "x"].join(between)}.ts`;
    fc.assert(
      fc.property(pattern, pattern, (a, b) => {
        const [fitsA, fitsB] = [matcher(a), matcher(b)];
        return globsOverlap([glob(a)], [glob(b)]) === paths.some((path) => fitsA.test(path) && fitsB.test(path));
      }),
      { seed: 12, numRuns: 2000 },
    );
  }
});

test("an index tells ordinary globs apart among thousands, and gives up on those made to be hard", () => {
  const indexOf = (globOf: (n: number) => string) => {
    const index = new GlobIndex<number>();
    for (let n = 0; n < 10_000; n++) index.add(globOf(n), n);
    return index;
  };
  const ordinary = indexOf((n) => `packages/p${n}/src/*.ts`);
  expect(ordinary.find(Array.from({ length: 50 }, (_, n) => `packages/p${n}/src/*.md`))).toBeUndefined();
  expect(ordinary.find(["docs", "packages/p9999"])).toBe(9999);
  const hard = (n: number) => `*-${n}${"a".repeat(200)}.ts`;
  expect(globsOverlap([hard(-1.5)], [hard(1)])).toBe(false);
  expect(indexOf(hard).find([hard(0.5)])).toBeDefined();
});
