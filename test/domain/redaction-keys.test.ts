import { createPrivateKey, generateKeyPairSync } from "node:crypto";
import { expect, test } from "vitest";
import { redact } from "../../domain/redaction/index.js";
import { pemBlock, randomStrings } from "../support/secrets.js";

const MARKER = "[redacted:private-key]";
const ONE_KEY = [{ kind: "private-key", count: 1 }];
const { lines, body, text } = pemBlock();
const [begin, end] = [lines[0], lines.at(-1)];
const redactedLines = [begin, ...body.map(() => MARKER), end];

test.each([
  ["plain", (line) => `${line}\n`],
  ["CRLF", (line) => `${line}\r\n`],
  ["added in a diff", (line) => `+${line}\n`],
  ["removed in a diff", (line) => `-${line}\n`],
  ["indented", (line) => `    ${line}\n`],
  ["commented", (line) => `// ${line}\n`],
  ["joined strings", (line) => `  "${line}\\n" +\n`],
  ["logged", (line) => `web-1 | 2031-01-05T10:00:00Z INFO ${line}\n`],
])("a key keeps its lines and their frames: %s", (_, frame) => {
  expect(redact(lines.map(frame).join(""))).toEqual({ text: redactedLines.map(frame).join(""), found: ONE_KEY });
});

test("a key in JSON leaves valid JSON", () => {
  const result = redact(JSON.stringify({ private_key: `${text}\n`, id: 4 }).replaceAll("/", "\\/"));
  expect(JSON.parse(result.text)).toEqual({ private_key: `${begin}\n${MARKER}\n${end}\n`, id: 4 });
});

test("a key that is cut off does not take the next lines with it", () => {
  const after = `Thanks\ncommit ${randomStrings().hex(40)}`;
  expect(redact([...lines.slice(0, 3), after].join("\n")).text).toBe([begin, MARKER, MARKER, after].join("\n"));
});

test("the end of a key is caught without its start", () => {
  expect(redact(["@@ -9,3 +9,3 @@", ...lines.slice(-3)].join("\n ")).text).toBe(
    ["@@ -9,3 +9,3 @@", MARKER, MARKER, end].join("\n "),
  );
});

test("two keys count as two, and a certificate between them stays", () => {
  const certificate = pemBlock("CERTIFICATE", 2).text;
  const result = redact([text, certificate, pemBlock("EC PRIVATE KEY", 3).text].join("\n"));
  expect(result.found).toEqual([{ kind: "private-key", count: 2 }]);
  expect(result.text).toContain(certificate);
});

test("code that only names the armour stays", () => {
  const code = `const start = "${begin}";\nconst body = encodeBase64WithLineBreaks(key);\nconst end = "${end}";`;
  expect(redact(code).found).toEqual([]);
});

test.each([
  ["rsa", "pkcs1", { modulusLength: 2048 }],
  ["rsa", "pkcs8", { modulusLength: 2048 }],
  ["ec", "sec1", { namedCurve: "P-256" }],
  ["ec", "pkcs8", { namedCurve: "P-256" }],
  ["ed25519", "pkcs8", {}],
])("a real %s key as %s is caught armoured, bare, base64-encoded and as a JWK", (algorithm, type, options) => {
  // As PEM, not key objects: Node 20 can deadlock when it exports a freshly generated one as a JWK.
  const { privateKey: pem, publicKey } = generateKeyPairSync(algorithm, {
    ...options,
    privateKeyEncoding: { type, format: "pem" },
    publicKeyEncoding: { type: "spki", format: "pem" },
  });
  const bodyLines = pem.trim().split("\n").slice(1, -1);
  for (const form of [pem, bodyLines.join("\n"), bodyLines.join("")]) {
    const result = redact(form).text;
    for (const line of bodyLines.filter(({ length }) => length > 20)) expect(result).not.toContain(line.slice(-12));
  }
  expect(redact(`data: ${btoa(pem)}`).text).toBe(`data: ${MARKER}`);
  expect(JSON.parse(redact(JSON.stringify(createPrivateKey(pem).export({ format: "jwk" }))).text).d).toBe(MARKER);
  expect(redact(publicKey).found).toEqual([]);
});
