import { readsAsTerms } from "./identifiers.js";
import { classifyName, NAME_STEMS, type SecretName, type Sensitivity } from "./names.js";
import { hasMixedCase, looksRandom } from "./randomness.js";
import { endOf, MASK, matchAt, type Span } from "./span.js";
import { isSecretValue, type Syntax } from "./values.js";

const STEM = new RegExp(`(?:${NAME_STEMS})[\\wñ-]{0,48}(?:\\.(?:value|data)\\b)?`, "gi");
const NAME_CHARACTER = /[\w.-]/;
const MAX_NAME = 64;
/** A value is judged by this much of it, and then replaced whole. */
const MAX_JUDGED = 256;

/** What may close a name: quotes (escaped or not), a subscript, Markdown emphasis. */
const CLOSE = `(?:\\\\{0,7}["'\`]|&quot;)?\\]?\\*{0,2}${MASK}{0,64}`;
const GAP = "(?:[ \\t\\xa0]|\\\\t){0,48}";
/** A line break, escaped or not, with the next line's diff sign and indentation. */
const BREAK = "(?:\\r?\\n|(?:\\\\{1,4}r)?\\\\{1,4}n)(?: {0,8}\\d{1,6}[\\t→|:]|[-+>])?[ \\t]{0,48}";
const QUOTE = `\\\\{0,7}["']`;
const NEW_ENTRY = `\\s|["']?[A-Za-z_][\\w.-]{0,63}["']?(?::| =|=[^=\\s\\\\"'])|[A-Z\\d_]{1,64}=`;
const TYPE = "(?:\\??: ?[&\\w][\\w.<>[\\]|' ]{0,32}?| (?:string|String|\\[\\]byte)|\\[\\d{0,4}\\])";

/** How a name is joined to its value, with the syntax that this gives to an unquoted and to a quoted value. */
const JOINTS: [joint: RegExp, unquoted: Syntax | undefined, quoted: Syntax][] = (
  [
    // name: DB_PASSWORD, value: x (Kubernetes, ECS, XML settings) and Terraform's default
    [`${CLOSE},?(?:${GAP}|${BREAK})(?:${QUOTE})?(?:\\w{0,9}[vV]alue)(?:${QUOTE})?${GAP}[:=]${GAP}`, "bare", "literal"],
    [`${QUOTE} \\{[^{}]{0,200}?default${GAP}=${GAP}`, undefined, "literal"],
    [`${TYPE}${GAP}=${GAP}`, undefined, "literal"],
    [`${CLOSE}${GAP}(?::-|:=|=>|[?+]?=(?!=)|:(?!:)|：|＝)\\*{0,2}(?= )${GAP}`, "bare", "literal"],
    [`${CLOSE}${GAP}(?::-|:=|=>|[?+]?=(?!=)|:(?!:)|：|＝|%3[dD])${GAP}`, "bare", "literal"],
    // The value on the next line, as in a YAML block or wrapped code
    [`${CLOSE}${GAP}[:=]${GAP}(?:[|>][-+]?)?${BREAK}(?:\`\`\`\\w{0,8}${BREAK})?(?!${NEW_ENTRY})`, "loose", "loose"],
    [
      `(?:${QUOTE})?(?: \\w{1,24}="[^"<>]{0,64}"){0,4}>(?:<value>|<!\\[CDATA\\[)?(?=[^<>\\s]{1,4096}(?:</|\\]\\]>))`,
      "literal",
      "literal",
    ],
    [`</key>\\s{0,48}<string>`, "literal", "literal"],
    // Fallbacks, comparisons and arguments
    [`${CLOSE}\\)?${GAP}(?:\\|\\||\\?\\?|[!=]==?|or )${GAP}|${QUOTE},${GAP}|, (?=")|\\(`, undefined, "loose"],
    // Announcements in logs and mails
    [
      ` (?:is |was |has been )?(?:generated|created|set|reset|changed)(?: for [\\w.@'%-]{1,64})?(?: to:?|:) {1,2}|(?: is)?:(?:${GAP}${BREAK}){2}(?=\\S{6,256}(?:\\r?\\n|$))(?!${NEW_ENTRY})`,
      "loose",
      "loose",
    ],
    // Sentences, table cells, flags and configuration that uses only spaces
    [
      `${CLOSE}(?: (?:for|of|on|to|in)(?: [\\w.@-]{1,40}){1,4}?| \\([^()\\n]{1,40}\\)| #?\\d{1,2})?(?: (?:is|are|was|to|ist|es|est)(?: now| still| set to)?:?|:| [-–—→]|は|是) {0,2}`,
      "loose",
      "loose",
    ],
    [
      `${CLOSE}${GAP}[|│]${GAP}|${CLOSE}(?:[ \\t]|\\\\t){1,48}(?:--(?:body|value)[ =])?|,(?=[\\w+/=-]{20})`,
      "loose",
      "loose",
    ],
  ] as const
).map(([source, unquoted, quoted]) => [new RegExp(source, "y"), unquoted, quoted]);

/** An opening quote, after a string prefix (`b"`, `@"`) or inside a wrapper (`SecretStr("`, `["`). */
const OPENING =
  /((?:new )?[A-Za-z[][\w.:\]]{0,32}\(|\[ ?)?(?:[bruLN@$]|f|u8)?(\\{0,7}(?:"""|'''|["'`])|&quot;|[“‘«「])/y;
const CLOSING_QUOTES: Record<string, string> = { "“": "”", "‘": "’", "«": "»", "「": "」" };
const SCHEME = /(?:Bearer|Basic|Token|Bot) +/iy;

/** In C, a name after a macro or a type is another name. */
const AFTER_DECLARATION = /(?<=(?:#\s?define|struct|enum|class|extends|implements)[ \t]{1,8}\w{1,64}[ \t]{1,48})/y;
/** What an unquoted value cannot hold. The range is punctuation, emoji and scripts that are written without spaces. */
const STOP = "\\s\"'`\\\\<\\u2000-\\uffff";
/** The next field of a query, connection string or list. */
const NEXT_FIELD = /[&;,][A-Za-z_][\w .-]{0,32}=|,[A-Za-z_]\w{0,32}:|%26\w{1,32}%3D|&amp;|&&|\|\||\]\]>/;
const UNQUOTED_END = new RegExp(`[${STOP}]|${NEXT_FIELD.source}`, "g");
/** Judging stops at the next secret-like name, so a row of them is not read over and over. */
const NEXT_NAME = new RegExp(`[^${STOP}]{0,${MAX_JUDGED}}?(?:${NAME_STEMS})\\w{0,8}[=:]`, "iy");
const JUDGED_UNQUOTED = new RegExp(`[^${STOP}]{0,${MAX_JUDGED}}`, "y");

/** Where the words of a Markdown link end and its address begins. */
const LINK_TARGET = /^\[.*\]\(|^[\w.*-]*\]\((?:https?:|\.{0,2}\/|#[a-z]|[\w-]+[./][a-z]{2})/;
/** With one of these shortly before it, a bare "key" is that of a stored thing. */
const STORAGE_WORD = /cach(?:e|ing)|bucket|\bobject\b|partition|idempoten|dedup|duplicate|\bshard|\btopic\b/i;

/** The token in the address of a README's badge is there to be published. */
const IN_BADGE_URL = /(?<=\bbadges?\b[\w./@-]{0,128}\.svg\?(?:\w{1,16}=[\w-]{1,32}&){0,3})token=/y;

/** git's `signingkey` is the id of a GPG key. */
const GPG_KEY_ID = /(?:user\.)?signing[kK]ey[ \t=]{1,8}"?(?:0x)?(?:[\dA-F]{40}|[\dA-F]{16}|[\dA-F]{8})\b/y;

/** git writes binary changes in base 85, which spells `pw=` or `key=` now and then. */
const IN_BINARY_PATCH =
  /(?<=(?:\nz[^\s"':]{65}|\n(?:literal|delta) \d{1,12})\n(?=[A-Za-z](?:[^\s"':]{5}){1,13}\n)\S{0,66})/y;

/** Finds literal values that are given to secret-like names, in configuration, code, command lines and sentences. */
export function findAssignments(text: string): Span[] {
  const spans: Span[] = [];
  const names = new Map<string, SecretName | undefined>();
  let from = 0;
  for (let stem = matchAt(STEM, text, 0); stem; stem = matchAt(STEM, text, from)) {
    const end = stem.index + stem[0].length;
    const start = nameStart(text, stem.index, from);
    from = end;
    const name = withQualifier(text, start, end);
    if (!names.has(name)) {
      if (names.size > 4096) names.clear();
      names.set(name, classifyName(name));
    }
    const secretName = names.get(name);
    const span = secretName && valueAfter(text, start, end, secretName);
    if (!span || endOf(IN_BINARY_PATCH, text, start) >= 0 || isStorageKey(text, start, name)) continue;
    if (endOf(IN_BADGE_URL, text, start) >= 0 || endOf(GPG_KEY_ID, text, start) >= 0) continue;
    spans.push(span);
    from = span.end;
  }
  return spans;
}

function isStorageKey(text: string, start: number, name: string): boolean {
  if (!/^-{0,2}keys?$/i.test(name)) return false;
  const before = text.slice(Math.max(0, start - 80), start);
  const sameLine = before.slice(before.lastIndexOf("\n") + 1);
  return STORAGE_WORD.test(sameLine) && !/crypt|cipher|\bsign|secret|\bapi\b/i.test(sameLine);
}

function nameStart(text: string, index: number, limit: number): number {
  const floor = Math.max(limit, index - MAX_NAME);
  let start = index;
  while (start > floor && NAME_CHARACTER.test(text.charAt(start - 1))) start--;
  return start < index && text[start - 1] === "\\" ? start + 1 : start;
}

/** In a sentence the word before is part of the name: "API key", "public key", "page token". */
function withQualifier(text: string, start: number, end: number): string {
  const name = text.slice(start, end);
  if (text[start - 1] !== " " || !/^(?:key|token)$/i.test(name)) return name;
  const word = /[A-Za-z]+ $/.exec(text.slice(Math.max(0, start - 16), start))?.[0] ?? "";
  const namesVendor = /^[A-Z]\w{3,} $/.test(word) && text.startsWith(" is ", end);
  return classifyName(word + name)?.sensitivity === "key" && !namesVendor ? name : word + name;
}

function valueAfter(text: string, start: number, end: number, { kind, sensitivity }: SecretName): Span | undefined {
  // One field among others, as in an ARN or a cache key.
  if (text[start - 1] === ":" && /^:\w/.test(text.slice(end, end + 2))) return undefined;
  let tried = -1;
  for (const [joint, unquoted, quoted] of JOINTS) {
    const index = endOf(joint, text, end);
    if (index < 0 || index === tried) continue;
    if (unquoted) tried = index;
    const value =
      quotedValue(text, index, sensitivity, quoted) ??
      (unquoted && unquotedValue(text, index, sensitivity, sharpen(unquoted, text, start, end, index)));
    if (value) return { start: value[0], end: value[1], kind };
  }
  return undefined;
}

const DATA_NAME = /^(?:[?&]\w|;[A-Z][a-z]|.--|.-?[A-Z][A-Z\d_]+$|\s[a-z]{3,}\.[a-z-]{3,}\.[a-z.-]+$)/s;

/** `NAME=x`, `a.dotted.name=x`, `--name=x`, `?name=x` and `;Name=x` hold data, where `name = x` may be code. */
function sharpen(syntax: Syntax, text: string, start: number, end: number, valueStart: number): Syntax {
  if (syntax !== "bare" || valueStart !== end + 1 || text[end] !== "=") return syntax;
  return DATA_NAME.test((text[start - 1] ?? " ") + text.slice(start, end)) ? "literal" : syntax;
}

type Range = [start: number, end: number];

function quotedValue(text: string, index: number, sensitivity: Sensitivity, syntax: Syntax): Range | undefined {
  const opening = matchAt(OPENING, text, index);
  if (!opening) return undefined;
  const [whole, wrapper, quote = ""] = opening;
  const start = Math.max(index + whole.length, endOf(SCHEME, text, index + whole.length));
  const end = closingQuote(text, start, CLOSING_QUOTES[quote] ?? quote);
  if (end < 0) return unquotedValue(text, start, sensitivity, "loose");
  const value = text.slice(start, Math.min(end, start + MAX_JUDGED));
  // The quote may be the end of a string, as in `"password: " + input + "!"`.
  if (/^(?:\s|[+,;)\]}.:]\s|[+,.;)}:][\w$.()]{0,24}[+,.:=(]$|\\{1,4}[nr])/.test(value)) return undefined;
  if (wrapper && /hash|digest|sha\d|md5|crypt/i.test(wrapper)) return undefined;
  const level = wrapper && !/secret|secure|string|byte/i.test(wrapper) ? "key" : sensitivity;
  if (!isSecretValue(value, sensitivity === "hint" ? "hint" : level, wrapper ? "loose" : syntax)) return undefined;
  return [start, end];
}

const QUOTED_STOP = /[\r\n"'`\\&“”‘’«»「」]/g;

/** Where the string that starts at `start` ends on the same line, or -1. */
function closingQuote(text: string, start: number, quote: string): number {
  let from = start;
  for (let stops = 0; stops < 32; stops++) {
    const index = matchAt(QUOTED_STOP, text, from)?.index ?? -1;
    if (index < 0 || text.startsWith(quote, index)) return index;
    if (text[index] === "\n" || text[index] === "\r") return -1;
    from = index + (text[index] === "\\" && text[index + 1] !== "\n" ? 2 : 1);
  }
  return -1;
}

function unquotedValue(text: string, index: number, sensitivity: Sensitivity, syntax: Syntax): Range | undefined {
  const start = Math.max(index, endOf(SCHEME, text, index));
  const nextName = endOf(NEXT_NAME, text, start);
  const judgedEnd = nextName < 0 ? endOf(JUDGED_UNQUOTED, text, start) : nextName;
  if (judgedEnd - start < 4) return undefined;
  const run = text.slice(start, judgedEnd);
  const fieldEnd = run.search(NEXT_FIELD);
  const field = fieldEnd < 0 ? run : run.slice(0, fieldEnd);
  if (syntax === "loose" && endOf(AFTER_DECLARATION, text, index) >= 0) return undefined;
  // In a sentence or after a name, a bracket opens a remark, a link or a call.
  if ((/^[([]/.test(field) && syntax === "loose") || LINK_TARGET.test(field)) return undefined;
  const value = withoutPunctuation(field);
  if (isCode(value, text.slice(start + value.length, start + value.length + 2), syntax)) return undefined;
  if (!isSecretValue(value, sensitivity, syntax) || (start > index && readsAsTerms(value))) return undefined;
  if (fieldEnd >= 0) return [start, start + value.length];
  return [start, start + withoutPunctuation(text.slice(start, matchAt(UNQUOTED_END, text, start)?.index)).length];
}

/** Drops what ends the sentence, statement or bracket around a value. */
function withoutPunctuation(value: string): string {
  let end = value.length;
  while (end > 0 && ".,;:)]}>".includes(value.charAt(end - 1))) end--;
  return value.slice(0, end);
}

const EXPRESSION = /^[!&*(+[{-]{0,4}([A-Za-z_$][\w$]*)(?:[([]|!?\??\.[A-Za-z_$#]|->|::)/;
/** Two words and a number or symbol that no member name ends in, such as a year. */
const DOTTED_PASSWORD = /^\w+\.\w*(?:\d[!#$%*@]\S?|[a-z](?!(?:16|32|64|128|256|384|512)$)\d{2,})$/;
const NEVER_IN_CODE = /\w[@#~]|\w![\w!#%]|[%*^$][#%^@]|[#%@][*$(]/;
const OPERATORS = /[(){}[\]|,;?]|=[^=]|:(?![A-Za-z]{3,}\d\d)./;

/** Calls, member chains and minified expressions, which a generated password resembles only by its symbols. */
function isCode(value: string, next: string, syntax: Syntax): boolean {
  if (/^\w+::[A-Za-z]{3}/.test(value)) return true;
  if (NEVER_IN_CODE.test(value) && hasMixedCase(value)) return false;
  const head = EXPRESSION.exec(value)?.[1];
  const hasGeneratedRun = (length: number): boolean =>
    (value.match(/[A-Za-z0-9]+/g) ?? []).some(
      (run) => run.length >= length && /\d/.test(run) && looksRandom(run, 0.45),
    );
  if (head !== undefined && (head.length < 4 || !looksRandom(head, 0.45))) {
    if (DOTTED_PASSWORD.test(value)) return false;
    return !hasGeneratedRun(head.length < 4 ? 7 : 16);
  }
  if (OPERATORS.test(value))
    return !hasGeneratedRun(6) && !(looksRandom(value, 0.5) && /^\s|^$/.test(next) && value.length < 48);
  if (syntax === "literal" || !/^[A-Za-z_$][\w$]*$/.test(value)) return false;
  return /^(?:[,;)}(<]|\s[=?|&(])/.test(next) && syntax === "bare" && !looksRandom(value, 0.42) && !/\d\d$/.test(value);
}
