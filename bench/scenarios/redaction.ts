import { randomBytes } from "node:crypto";
import { redact } from "../../domain/redaction/index.js";

const KIB = 1024;
const MESSAGE =
  "@reviewer the invoice rewrite is on branch billing-v2. The token refresh still fails in src/auth/session.ts:88, " +
  "see https://ci.example.com/runs/4812. Could you take a look before I merge it today?";

const random = (length: number): string => randomBytes(length).toString("base64url").slice(0, length);
const BEGIN = `-----BEGIN ${"PRIVATE"} KEY-----`;

/** Each is repeated to fill the text. Most make some rule start as often as it can and fail as late as it can. */
const UNITS: Record<string, string> = {
  prose: `${MESSAGE}\n`,
  "one letter": "a",
  "zero bytes in base64": "A",
  spaces: " ",
  backslashes: "\\",
  "random base64": random(64 * KIB),
  "token prefixes": "sk-",
  "JWT starts": "eyJ",
  "long token prefixes": "glpat-xoxb-ya29.",
  "name stems": "pw",
  "names alone": "pw ",
  "names with no value": "pw=",
  "names in sentences": "password for pw of ",
  "names with harmless values": "password=string ",
  "names with long values": `token=${"word.".repeat(60)} `,
  "unclosed quotes": 'secret:"',
  "unclosed elements": "<pw>pw>",
  "URL starts": "://a:",
  flags: " -pabcdef",
  "flags of a command": "curl -u ci:admin mysql -pstring ",
  headers: "Authorization: Bearer ",
  cookies: "cookie:a=",
  "key starts": BEGIN,
  "key ends": `${BEGIN.replace("BEGIN", "END")}\n`,
  "one endless key": `${BEGIN}\n${`${randomBytes(48).toString("base64")}\n`.repeat(200_000)}`,
  "base64 of prose": btoa(MESSAGE.slice(0, 198)),
  "short base64 texts": `${btoa("the password is wrong")} `,
  "base64 secrets": `${btoa("pw=x7Kq2Zp9 and more")} `,
  "percent escapes": "%41",
  "percent-encoded secrets": "pw%3Dx7Kq2Zp9%20",
  "stock words": `pw=${"test123".repeat(9)}q `,
  "Secret manifests": "kind: Secret\ndata:\n  a: b\n",
  "nested manifests": '{"kind":"Secret","data":{"a":"b"},"c":',
  "Secret commands": "get secret .data create secret --from-literal=a ",
  "table rows": "user,password\n",
  "table headings": "a|pw\n,\n",
  inserts: "insert into a (pw) values ('b'),(",
  markers: "[redacted:a]",
  "tokens only": `ghp_${randomBytes(18).toString("hex")} `,
  "passwords only": "pw=x7Kq2Zp9 ",
};

/** Times redaction on ordinary and on worst-case text. */
export async function redaction(): Promise<void> {
  const messageMs = Math.min(...[1, 2, 3].map(() => timed(MESSAGE, 10_000)));
  const texts = Object.entries(UNITS).map(([text, unit]) => ({
    text,
    ms64KiB: round(Math.min(...[1, 2, 3].map(() => timed(fill(unit, 64 * KIB), 1)))),
    ms10MiB: round(timed(fill(unit, 10 * KIB * KIB), 1)),
  }));
  console.log(`Redacting a message of ${MESSAGE.length} characters: ${round(messageMs * 1000)} µs`);
  console.table(texts);
}

function fill(unit: string, length: number): string {
  return Buffer.alloc(length, unit).toString("latin1");
}

/** Processor time, which other programs on the machine disturb less than they do the clock. */
function timed(text: string, runs: number): number {
  const before = process.cpuUsage();
  for (let run = 0; run < runs; run++) redact(text);
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000 / runs;
}

function round(value: number): number {
  return Math.round(value * 10) / 10;
}
