import { looksRandom } from "./randomness.js";
import { endOf, matchAt, type Span } from "./span.js";
import { VENDORS } from "./vendors.js";

interface Rule {
  kind: string;
  prefix: string;
  rest: RegExp;
}

const RULES: Rule[] = VENDORS.flatMap(([kind, prefixes, { source }]) => {
  const rest = new RegExp(source, "y");
  return prefixes.split(" ").map((prefix) => ({ kind, prefix, rest }));
}).sort((a, b) => b.prefix.length - a.prefix.length);

/** For each prefix, the rules to try: its own, then those of the shorter prefixes that it starts with. */
const RULES_BY_PREFIX = new Map(
  RULES.map(({ prefix }) => [prefix, RULES.filter((rule) => prefix.startsWith(rule.prefix))]),
);

/** Prefixes that no word ends in, so they count even when glued to the text before them. */
const UNMISTAKABLE = /^(?:gh[pousr]_|cs[tio]_|xox|glpat-|whsec_|sk-ant-|sk-proj-|[sr]k_live_|github_pat_|AKIA|AIza)/;

/** Not inside a word, where an escape (`\n`, `%3D`, `\u003d`) ends a word too. */
const WORD_START = /(?<![A-Za-z0-9])|(?<=\\[nrtbf]|%[0-9A-Fa-f]{2}|\\u[0-9A-Fa-f]{4}|\\x[0-9A-Fa-f]{2})/y;
const INSIDE_BASE64 = /(?<=[A-Za-z0-9+/]{48})/y;
const TOKEN_TAIL = /[\w-]*/y;
const WORD_TAIL = /[A-Za-z0-9]*/y;

const PREFIX = new RegExp([...RULES_BY_PREFIX.keys()].map((prefix) => prefix.replace(/\W/g, "\\$&")).join("|"), "g");

/** Finds the credentials that their own shape gives away, whatever stands around them. */
export function findTokens(text: string): Span[] {
  const spans: Span[] = [];
  const judgedUpTo = new Map<RegExp, number>();
  let from = 0;
  for (let hit = matchAt(PREFIX, text, 0); hit; hit = matchAt(PREFIX, text, from)) {
    const start = hit.index;
    from = start + 1;
    if (!startsToken(text, start, hit[0])) continue;
    for (const { kind, prefix, rest } of RULES_BY_PREFIX.get(hit[0]) ?? []) {
      if (start < (judgedUpTo.get(rest) ?? 0)) continue;
      const restStart = start + prefix.length;
      const match = matchAt(rest, text, restStart);
      if (!match) continue;
      const secret = match[1] ?? match[0];
      const matchEnd = restStart + match[0].length;
      if (!isIssued(secret)) {
        // Short of the end, where a real token could begin and run past what was judged.
        judgedUpTo.set(rest, matchEnd - 64);
        continue;
      }
      from = endOf(/[_-]/.test(secret) || rest.source.includes("\\w") ? TOKEN_TAIL : WORD_TAIL, text, matchEnd);
      spans.push({ start: match[1] ? matchEnd - secret.length : start, end: from, kind });
      from = Math.max(start + 1, from - 16);
      break;
    }
  }
  return spans;
}

function startsToken(text: string, index: number, prefix: string): boolean {
  if (endOf(WORD_START, text, index) < 0 && !UNMISTAKABLE.test(prefix)) return false;
  return /[^A-Za-z0-9/]/.test(prefix) || endOf(INSIDE_BASE64, text, index) < 0;
}

/** The prefix is most of the evidence, so this only rules out words and filler; a short body can read well by chance. */
function isIssued(body: string): boolean {
  if (body.length < 28 && !/your|here|YOUR|HERE|[_-][a-z]{3,12}[_-]|^[a-z_.-]+$|^[A-Z]+_[A-Z_]+$/.test(body)) {
    return looksRandom(body, 0.1);
  }
  return looksRandom(body, /[_.-]/.test(body) ? 0.3 : 0.24);
}
