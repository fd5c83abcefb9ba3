import fc from "fast-check";
import { expect, test } from "vitest";
import { parsePatch, printPatch } from "../../domain/patches/parse.js";
import { redactPatch } from "../../domain/patches/redact.js";
import { githubToken, randomStrings } from "../support/secrets.js";

const r = randomStrings(5);
const HEADER = "diff --git a/conf b/conf\nindex 1111111..2222222 100644\n--- a/conf\n+++ b/conf\n";
const redacted = (patch, encoding: BufferEncoding = "utf8") => {
  const result = redactPatch(Buffer.from(patch, encoding), { unpackedBytes: 1000 });
  return { ...result, text: Buffer.from(result.bytes).toString() };
};

test("each changed line is named, with its side and its number in the file", () => {
  const form = `Note §\n${HEADER}@@ -7,3 +9,3 @@ use(§)\n a\r\n-b §\r\n+c §\r\n d §\r\n`;
  const { text, lines, found } = redacted(form.replaceAll("§", githubToken()));
  expect(text).toBe(form.replaceAll("§", "[redacted:github-token]"));
  expect(found).toEqual([{ kind: "github-token", count: 5 }]);
  expect(lines).toEqual([
    { line: 1, part: "text" },
    { path: "conf", line: 9, part: "heading" },
    { path: "conf", line: 8, part: "removed" },
    { path: "conf", line: 10, part: "added" },
    { path: "conf", line: 11, part: "context" },
  ]);
});

test("a value is read with the name above it, on both sides of the change", () => {
  const form = `${HEADER}@@ -1,2 +1,2 @@\n token: >-\n-  §\n+  §\n`;
  expect(redacted(form.replaceAll("§", () => r.alnum(32))).text).toBe(form.replaceAll("§", "[redacted:token]"));
});

test("a header stays, unless a path holds a credential", () => {
  const rename = (to) => `diff --git a/token b/${to}\nrename from token\nrename to ${to}\n`;
  expect(redacted(rename(r.alnum(20))).found).toEqual([]);
  const { text, lines } = redacted(rename(githubToken()));
  expect(text).not.toContain(githubToken());
  expect(lines).toEqual([{ path: "[redacted:github-token]", line: 0, part: "name" }]);
});

test("a credential in a file that is not UTF-8 is named and left", () => {
  const result = redacted(`${HEADER}@@ -1 +1 @@\n-café\n+café ${githubToken()}\n`, "latin1");
  expect(result).toMatchObject({ binary: true, lines: [{ path: "conf", line: 1, part: "added" }] });
});

test("however broken a patch is, it is read without loss, keeps its lines and loses its tokens", () => {
  const token = githubToken();
  const pieces = [
    ...HEADER.split("\n"),
    "@@ -1,2 +1,2 @@",
    "@@ -0,0 +1 @@",
    "\\ No newline at end of file",
    " a",
    "-b",
    "+c\r",
    "literal 3",
  ];
  const line = fc.tuple(fc.constantFrom(...pieces), fc.constantFrom("", "", "", ` ${token}`, `\t${token}`));
  const patches = fc.array(line, { maxLength: 16 }).map((lines) => lines.map((parts) => parts.join("")).join("\n"));
  fc.assert(
    fc.property(patches, (patch) => {
      expect(printPatch(parsePatch(Buffer.from(patch))).toString()).toBe(patch);
      const { text } = redacted(patch);
      expect(text).not.toContain(token);
      expect(text.split("\n")).toHaveLength(patch.split("\n").length);
    }),
    { seed: 2, numRuns: 2000 },
  );
});
