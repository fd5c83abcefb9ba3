import { expect, test } from "vitest";
import { findMentions } from "../../domain/mentions.js";
import { normalize } from "../../domain/unicode.js";
import { indexTerms } from "../../domain/words.js";

test("no character makes a long run for normalization to sort", () => {
  const isSorted = (text: string) => text.normalize("NFKD") !== [...text].map((one) => one.normalize("NFKD")).join("");
  const marks: string[] = [];
  for (let code = 0x80; code < 0x20000; code++) {
    const character = String.fromCodePoint(code);
    // U+0345 sorts after every other mark.
    if (isSorted(`\u0345${character}`)) marks.push(character);
  }
  expect(marks.length).toBeGreaterThan(800);
  expect(marks.filter((mark) => !normalize(mark.repeat(31), "NFKD").includes("\u034f"))).toEqual([]);
});

test("ordinary text is normalized as ever, and words beside a pile of marks are still found", () => {
  for (const text of ["Tiếng Việt", "ｶﾞｷﾞ", "ཧྐྵྨླྺྼྻྂ", "e\u0301\u0316"])
    expect(normalize(text, "NFKC")).toBe(text.normalize("NFKC"));
  const text = `a${"\u0301\u0316".repeat(16_000)} @bob invoice`;
  expect([findMentions(text), indexTerms(text)]).toEqual([[{ name: "bob" }], ["a", "bob", "invoice"]]);
});
