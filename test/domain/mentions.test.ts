import fc from "fast-check";
import { fromMarkdown } from "mdast-util-from-markdown";
import { expect, test } from "vitest";
import { maskStrayFences } from "../../domain/fences.js";
import { findMentions } from "../../domain/mentions.js";

const names = (text: string) => findMentions(text).map(({ owner, name }) => (owner ? `${owner}/${name}` : name));

test.each([
  ["@ada", ["ada"]],
  ["Ask @Ada, then @BO-laptop. Again: @ada!", ["ada", "bo-laptop"]],
  ["(@ada) **@bo** _@cy_ cc:@di", ["ada", "bo", "cy", "di"]],
  ["@ada's branch, @ada.lovelace.", ["ada", "ada.lovelace"]],
  ["@ada/laptop and @ada/@bo", ["ada/laptop", "ada", "bo"]],
  ["你好@ada请看, ＠ｂｏ", ["ada", "bo"]],
  ["见https://example.test/a，@bob", ["bob"]],
  ["https://example.test/a请＠bob看", ["bob"]],
  ["@josé", ["josé"]],
  ["\ufeff@ada\r\n@bo", ["ada", "bo"]],
  ["a stray ` before @ada", ["ada"]],
  ["`one\n\n@ada two`", ["ada"]],
  ["```\n@no\n```\r\n@ada", ["ada"]],
  ["```@no``` @ada", ["ada"]],
  ["```ts\nconst cut = 1\n@ada", ["ada"]],
  ["```\nmake```\n\n@ada", ["ada"]],
  ["````\n@ada\n```\n@no\n```\n@bo", ["ada", "bo"]],
  ["3 let totl = 1\n      ~~~~\n@ada why?", ["ada"]],
  ["3 foo()\r\n  ~~~\r\n@ada and this:\r\n4 bar()\r\n  ~~~\r\n@bo", ["ada", "bo"]],
  ["a + b\n~~~~^~~\n@ada\n~~~\n@no\n~~~", ["ada"]],
  ["+ dirr\n+ ~~~~\n@ada\n+ dirr\n+ ~~~~", ["ada"]],
  ["Usage\n~~~~~\n@ada\n\nNotes\n~~~~~", ["ada"]],
])("%j mentions %j", (text, expected) => expect(names(text)).toEqual(expected));

test.each([
  "ada@example.com josé@example.com a_@example.com git@host:repo",
  "`@ada` and ``a ` @bo``",
  "```ts\n@Component\n```",
  "~~~\r\n@ada\r\n~~~",
  "````\n```\n@ada\n```\n````",
  "> ```\n> @ada\n> ```",
  "Like this:\n~~~\n@ada\n~~~",
  "\ufeff~~~~\n@ada\n~~~~",
  "```\nlet totl\n    ~~~~\n@ada\n```",
  "1. ```\n   @ada\n   ```",
  "https://example.com/@ada?by=@bo node_modules/@types",
  "https://example.com/café?by=@bo",
  "\\@ada @@ -1 +1 @@ vitest@4 @ ada",
])("%j mentions nobody", (text) => expect(names(text)).toEqual([]));

test("a link ends at any punctuation outside ASCII", () => {
  const characters = Array.from({ length: 0x1_0000 - 0x80 }, (_, code) => String.fromCharCode(code + 0x80));
  const marks = characters.filter((mark) => /\p{P}/u.test(mark) && mark.normalize("NFKC") !== "@");
  expect(marks.filter((mark) => names(`https://example.test/a${mark}@bob`).join() !== "bob")).toEqual([]);
});

test("whatever stands in a fence mentions nobody, and hides no mention after it", () => {
  const code = fc
    .array(fc.constantFrom("@bo", " ", "\n", "\r\n", "`", "~~~", "x", "/", "> "))
    .map((parts) => parts.join(""));
  fc.assert(
    fc.property(code, (inside) => {
      const fence = "`".repeat(inside.length + 3);
      expect(names(`${fence}\n${inside}\n${fence}\n@ada`)).toEqual(["ada"]);
    }),
    { seed: 7 },
  );
});

test("a mention on the last line counts whatever stands above, and a Markdown parser sees no code there", () => {
  const line = fc.constantFrom("```", "```ts", "````", "~~~", "~~~~", "  ~~~~", "~~~~^~~", "text", "");
  fc.assert(
    fc.property(fc.array(line), fc.constantFrom("\n", "\r\n"), (lines, ending) => {
      const text = [...lines, "@ada"].join(ending);
      expect(names(text)).toEqual(["ada"]);
      expect(maskStrayFences(text)).toHaveLength(text.length);
      expect(fromMarkdown(maskStrayFences(text)).children.at(-1)?.type).toBe("paragraph");
    }),
    { seed: 7, numRuns: 500 },
  );
});
