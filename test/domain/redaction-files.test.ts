import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { redactFile } from "../../domain/redaction/bytes.js";
import { githubToken, pemBlock, randomStrings } from "../support/secrets.js";

const FOUND = [{ kind: "github-token", count: 1 }];
const line = `café ${githubToken()}\r\n`;

test("UTF-8 keeps its BOM and line ends around a redaction", () => {
  const result = redactFile(Buffer.from(`\ufeff${line}設定\n`));
  expect(Buffer.from(result.bytes)).toEqual(Buffer.from("\ufeffcafé [redacted:github-token]\r\n設定\n"));
  expect(result).toMatchObject({ found: FOUND, lines: [{ line: 1, part: "text" }], binary: false });
});

test.each([
  ["UTF-16LE with a BOM", Buffer.from(`\ufeff${line}`, "utf16le")],
  ["UTF-16LE that is also valid UTF-8", Buffer.from(githubToken(), "utf16le")],
  ["UTF-16BE", Buffer.from(line, "utf16le").swap16()],
  ["Latin-1", Buffer.from(line, "latin1")],
  ["binary", Buffer.concat([Buffer.of(0x89, 0, 0xff), Buffer.from(line), Buffer.of(0xc3)])],
])("%s is scanned and left as it is", (_, bytes) => {
  expect(redactFile(Uint8Array.from(bytes))).toMatchObject({
    bytes: Uint8Array.from(bytes),
    found: FOUND,
    binary: true,
  });
});

test("a file with no credential comes back byte for byte", () => {
  const text = fc.string({ unit: "binary" }).map((value) => new TextEncoder().encode(value));
  fc.assert(
    fc.property(fc.oneof(text, fc.uint8Array({ maxLength: 200 })), (bytes) => {
      expect(redactFile(bytes.slice())).toMatchObject({ bytes, found: [] });
    }),
    { seed: 3, numRuns: 500 },
  );
});

test("compressed data is not taken for a credential", () => {
  expect(redactFile(randomStrings().bytes(4_000_000)).found).toEqual([]);
});

test("a redacted patch still applies, binary changes included", () => {
  const folder = mkdtempSync(join(tmpdir(), "redaction-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const git = (args, input?) => execFileSync("git", args.split(" "), { cwd: folder, input, maxBuffer: 1e8 });
  const source = `first\n${pemBlock().text}\nTOKEN=${githubToken()}\nlast\n`;
  const image = randomStrings().bytes(2_000_000);
  git("init -q");
  writeFileSync(join(folder, "notes.txt"), source);
  writeFileSync(join(folder, "image.bin"), image);
  git("add .");
  const patch = redactFile(git("diff --cached --binary"));
  git("rm -qf notes.txt image.bin");

  git("apply", patch.bytes);

  expect(patch.found.map(({ kind }) => kind)).toEqual(["private-key", "github-token"]);
  expect(readFileSync(join(folder, "notes.txt"))).toEqual(Buffer.from(redactFile(Buffer.from(source)).bytes));
  expect(readFileSync(join(folder, "image.bin")).equals(image)).toBe(true);
});
