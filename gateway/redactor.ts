import { inspect } from "node:util";

const PLACEHOLDER = "[redacted]";
const MAX_CAUSE_DEPTH = 8;
/** A shorter key occurs by chance inside ordinary words, so it is removed only where it stands alone. */
const DISTINCTIVE_LENGTH = 8;
/** A gateway may echo only the start of a key, or be cut off in the middle of it. */
const TELLING_PREFIX_LENGTH = 12;
const HTML_ENTITIES: Record<string, string> = { "&": "amp", "<": "lt", ">": "gt", '"': "quot", "'": "apos" };

/** Removes keys from text that came from elsewhere, in the spellings that JSON, URLs, HTML and base64 give them. */
export class Redactor {
  readonly #secrets: string[];

  constructor(keys: readonly string[]) {
    // Of `Bearer abc`, the secret is `abc`, and a gateway may echo that alone.
    const secrets = keys.map((key) => key.replace(/^[a-z-]+ +/i, ""));
    const encoded = [...keys, ...secrets]
      .filter((secret) => secret.length >= DISTINCTIVE_LENGTH)
      .map((secret) => Buffer.from(secret).toString("base64").replace(/=+$/, ""));
    // A run of escaped backslashes cannot be told apart one character at a time.
    const escaped = secrets.map((secret) => JSON.stringify(secret).slice(1, -1));
    this.#secrets = [...new Set([...secrets, ...encoded, ...escaped])].filter(Boolean);
  }

  text(text: string): string {
    // All keys are looked for in the original text, because two of them may share a prefix.
    const spans = this.#secrets.flatMap((secret) => spansOf(secret, text)).sort((a, b) => a.index - b.index);
    let result = "";
    let position = 0;
    for (const { index, end } of spans) {
      if (index >= position) result += text.slice(position, index) + PLACEHOLDER;
      position = Math.max(position, end);
    }
    return result + text.slice(position);
  }

  /** The error itself when it is plainly harmless, otherwise a copy without the key and without attached objects. */
  cause(cause: unknown, depth = 0): Error {
    if (!(cause instanceof Error)) {
      return new Error(typeof cause === "string" ? this.text(cause) : "A value that is not an Error was thrown");
    }
    if (this.#isHarmless(cause, depth)) return cause;
    const hasInner = cause.cause !== undefined && depth < MAX_CAUSE_DEPTH;
    const copy = new Error(
      this.text(String(cause.message)),
      hasInner ? { cause: this.cause(cause.cause, depth + 1) } : {},
    );
    copy.name = this.text(String(cause.name));
    copy.stack = this.text(String(cause.stack));
    return "code" in cause && typeof cause.code === "string"
      ? Object.assign(copy, { code: this.text(cause.code) })
      : copy;
  }

  #isHarmless(value: unknown, depth: number): boolean {
    if (typeof value === "string") return this.text(value) === value;
    if (Object(value) !== value) return true;
    if (!(value instanceof Error) || depth > MAX_CAUSE_DEPTH || "toJSON" in value || inspect.custom in value)
      return false;
    return ["name", "message", "cause", ...Reflect.ownKeys(value)]
      .filter((field, position, fields) => fields.indexOf(field) === position)
      .every((field) => this.#isHarmless(Reflect.get(value, field), depth + 1));
  }
}

/** Only the prefix becomes a pattern: one for a token of several kilobytes would be too large to compile. */
function spansOf(secret: string, text: string): { index: number; end: number }[] {
  const prefix = Array.from(secret.slice(0, TELLING_PREFIX_LENGTH), spellingsOf).join("");
  const isShort = secret.length < DISTINCTIVE_LENGTH;
  const before = isShort && /^\w/.test(secret) ? "(?<![\\w-])" : "";
  const after = isShort && /\w$/.test(secret) ? "(?![\\w-])" : "";
  const pattern = new RegExp(before + prefix + after, "gi");
  return Array.from(text.matchAll(pattern), ({ index, 0: match }) => ({
    index,
    end: text.startsWith(secret, index)
      ? Math.max(index + secret.length, index + match.length)
      : endOfEcho(secret.slice(TELLING_PREFIX_LENGTH), text, index + match.length),
  }));
}

function endOfEcho(rest: string, text: string, start: number): number {
  let end = start;
  for (const character of rest) {
    const spelling = new RegExp(spellingsOf(character), "iy");
    spelling.lastIndex = end;
    if (!spelling.test(text)) break;
    end = spelling.lastIndex;
  }
  return end;
}

function spellingsOf(character: string): string {
  if (/[a-z\d]/i.test(character)) return character;
  const code = character.charCodeAt(0);
  const hex = code.toString(16).padStart(2, "0");
  const entity = HTML_ENTITIES[character];
  const named = entity ? `&${entity};|` : "";
  return `(?:${named}&#0*${code};|&#x0*${hex};|%(?:25)?${hex}|\\\\{1,4}u00${hex}|\\\\{0,3}\\x${hex})`;
}
