import { endOf, fromBase64, wordSet } from "./span.js";

/** What fixtures, manuals and default settings make their stand-in credentials from. */
const STOCK_WORDS =
  wordSet(`password passwd pass pwd pw passphrase word secret key token api access refresh auth jwt client
  session app db database test testing tester dummy fake mock stub example sample demo default dev development local temp
  tmp foo bar baz qux change changed me this it please my your our some any a the is not so very super top strong secure
  insecure unsafe safe weak long short new old current other another different wrong bad good valid invalid correct incorrect
  user username name admin administrator root guest login welcome hello world value string random plain hashed
  postgres postgresql mysql mariadb redis mongo minio rabbitmq keycloak elastic grafana docker
  letmein hunter2 trustno1 iloveyou open sesame aladdin keyboardcat horse battery staple deadbeef shh shhh shhhh shhhhh`);
const WORD_STARTS = new Set(
  [...STOCK_WORDS].flatMap((word) => Array.from(word, (_, index) => word.slice(0, index + 1))),
);
/** A stretch of one of these is typed without being chosen. */
const ROWS = [
  "01234567890",
  "9876543210",
  "abcdefghijklmnopqrstuvwxyz",
  "qwertyuiop",
  "azertyuiop",
  "qwertzuiop",
  "asdfghjkl",
  "zxcvbnm",
  "1q2w3e4r5t",
];
const RUNS = new Set(
  ROWS.flatMap((row) => [...row].flatMap((_, start) => Array.from(row, (_, end) => row.slice(start, end + 1)))),
);
const LOOKALIKES: Record<string, string> = { "0": "o", "3": "e", "4": "a", "5": "s", "@": "a", $: "s" };
/** One character over and over, punctuation, and the number that tells one fixture from the next. */
const FILLER = /(.)\1{2,}|[-_ .:!@#$]|(?<!\d)(?:12|\d)(?!\d)/y;
const MAX_LENGTH = 64;

/**
 * Whether `value` is a well-known dummy: nothing but stock words and runs of the keyboard, as in `changethis`,
 * `P@ssw0rd123!` or `12345678`. Any other word or number, such as a year, shows that someone chose it.
 */
export function isStockValue(value: string): boolean {
  if (value.length > MAX_LENGTH) return false;
  const text = value.toLowerCase();
  const spelled = text.replace(/[0345@$]/g, (sign) => LOOKALIKES[sign] ?? sign);
  // The places up to which the value is made of stock pieces. The loop also visits those that it adds.
  const reached = new Set([0]);
  for (const start of reached) {
    reached.add(Math.max(0, endOf(FILLER, text, start)));
    for (let end = start + 3; end <= text.length && RUNS.has(text.slice(start, end)); end++) reached.add(end);
    for (let end = start + 1; end <= text.length && WORD_STARTS.has(spelled.slice(start, end)); end++) {
      if (STOCK_WORDS.has((end - start < 4 ? text : spelled).slice(start, end))) reached.add(end);
    }
  }
  return reached.has(text.length);
}

/** HTTP Basic sends `user:password` in base64. */
export function isStockLogin(value: string): boolean {
  if (!/^[A-Za-z0-9+/]{8,88}={0,2}$/.test(value)) return false;
  const password = /^[\w.@-]{1,32}:([ -~]+)$/.exec(fromBase64(value))?.[1];
  return password !== undefined && isStockValue(password);
}
