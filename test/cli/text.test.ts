import { Readable } from "node:stream";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { parseJoinLink } from "../../cli/joining/join-link.js";
import { quoted, safeJson, safeLine } from "../../cli/output/safe-text.js";
import { readText } from "../../domain/read-text.js";

const CONTROL = /[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]/u;
const nasty = fc.string({
  unit: fc.oneof(
    fc.constantFrom(..."\0\b\t\n\v\f\r\x1b\x7f\x85\x9b\u061c\u200f\u2028\u2029\u202e\u2066 界"),
    fc.string({ unit: "binary", minLength: 1, maxLength: 1 }),
  ),
  maxLength: 200,
});
const seeded = { seed: 7, numRuns: 300 };

describe("other people's text", () => {
  test("has a gutter on every line and no control character", () => {
    fc.assert(
      fc.property(nasty, fc.option(fc.integer({ min: 10, max: 80 }), { nil: 0 }), (text, columns) => {
        for (const line of quoted(text, columns).split("\n")) {
          expect(line.startsWith("  | ")).toBe(true);
          expect(line.replaceAll("\t", "")).not.toMatch(CONTROL);
          if (columns) expect([...line.replaceAll("界", "xx")].length).toBeLessThanOrEqual(columns);
        }
      }),
      seeded,
    );
  });

  test("is wrapped between words, and loses nothing", () => {
    expect(quoted("one two three four", 14)).toBe("  | one two \n  | three four");
    expect(quoted("a".repeat(12), 14)).toBe("  | aaaaaaaaaa\n  | aa");
  });

  test("stays on one line in a table, and parses back exactly from JSON", () => {
    fc.assert(
      fc.property(nasty, (text) => {
        expect(safeLine(text)).not.toMatch(CONTROL);
        expect(safeJson({ text })).not.toMatch(CONTROL);
        expect(JSON.parse(safeJson({ text }))).toEqual({ text });
      }),
      seeded,
    );
  });
});

describe("text that is read in", () => {
  const read = (...chunks: (string | Uint8Array)[]) => readText(Readable.from(chunks.map((c) => Buffer.from(c))), "It");

  test("is the same however it was saved, and wherever the chunks split", async () => {
    const saved = Buffer.from("\ufeffGrüße\r\n  世界\r\n");
    for (let cut = 0; cut <= saved.length; cut++) {
      expect(await read(saved.subarray(0, cut), saved.subarray(cut))).toBe("Grüße\n  世界");
    }
  });

  test("may be exactly 64 KiB once line ends are tidied", async () => {
    expect(await read(`${"a\r\n".repeat(32_767)}aa\r\n`)).toHaveLength(65_536);
    await expect(read("a".repeat(65_537))).rejects.toThrow("over 64 KiB");
  });

  test.each([Buffer.from("café au lait", "latin1"), Buffer.from("\ufeffhello", "utf16le"), Buffer.from([0x61, 0xc3])])(
    "is refused when it is not UTF-8 (%#)",
    (bytes) => expect(read(bytes)).rejects.toThrow("not UTF-8"),
  );
});

describe("a join link", () => {
  test.each([
    ["https://example.com/join#csi_a-B", "https://example.com"],
    [" <https://Example.com:443/join#csi_a-B>.\r\n", "https://example.com"],
    ["http://[::1]:7420/team/join/#csi_a-B", "http://[::1]:7420/team"],
  ])("%j", (typed, url) => expect(parseJoinLink(typed)).toEqual({ url, code: "csi_a-B" }));

  test.each([
    ["https://example.com", "https://example.com"],
    [" <https://Example.com/>.\r\n", "https://example.com"],
    ["http://[::1]:7420/w/k7m2xq4d9atw/members", "http://[::1]:7420"],
  ])("%j is a server, for company sign-in", (typed, url) => expect(parseJoinLink(typed)).toEqual({ url }));

  test.each(["csi_abc", "https://example.com/join", "https://example.com/join#", "ftp://example.com/join#x"])(
    "%j is not one",
    (typed) => expect(() => parseJoinLink(typed)).toThrow("https://SERVER/join#CODE"),
  );
});
