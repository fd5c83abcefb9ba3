import { endOf, matchAt } from "../span.js";

// Manifests as JSON, at any depth of escaping, and as Python, JavaScript, Terraform and Go print them.

export type Range = [start: number, end: number];

interface Entries {
  values: Range[];
  /** Where reading stopped. */
  end: number;
}

const QUOTE = `\\\\{0,7}["']`;
const IS = "[ \\t]{0,8}[:=][ \\t]{0,8}";
const LANDMARK = new RegExp(
  `[{}]|\\bkind(?:${QUOTE})?${IS}(${QUOTE})?(Secret(?:List)?)\\b|\\b(?:data|stringData|string_data)(${QUOTE})?${IS}\\{(?!\\{)`,
  "g",
);
const TERRAFORM_SECRET = /(?<="kubernetes_secret(?:_v1)?\\?" \\?"[\w-]{1,64}\\?" )/y;
const MAX_DEPTH = 64;

export function inBracedManifests(text: string): Range[] {
  const found: Range[][] = [];
  /** `kind` may stand before or after `data`, so an object is judged when it closes. */
  const open: { kind?: string; isYaml?: boolean; values: Range[][]; ofItems: Range[][] }[] = [];
  const close = (): void => {
    const { kind, isYaml, values = [], ofItems = [] } = open.pop() ?? {};
    // Outside YAML, what has no quotes is code.
    const isData = ([start]: Range): boolean => isYaml || /["']/.test(text.charAt(start - 1));
    if (kind) found.push((kind === "Secret" ? values : ofItems).flat().filter(isData));
    else open.at(-1)?.ofItems.push(values.flat());
  };
  let from = 0;
  for (let hit = matchAt(LANDMARK, text, 0); hit; hit = matchAt(LANDMARK, text, from)) {
    const [landmark, kindQuote, kind, quote] = hit;
    const object = open.at(-1);
    from = hit.index + landmark.length;
    if (landmark === "{") {
      const kind = endOf(TERRAFORM_SECRET, text, hit.index) < 0 ? undefined : "Secret";
      if (open.push({ kind, values: [], ofItems: [] }) > MAX_DEPTH) open.shift();
    } else if (landmark === "}") close();
    else if (object && kind) Object.assign(object, { kind, isYaml: !kindQuote });
    else if (object) {
      const { values, end } = inObject(text, from, quote ? "quoted" : "any");
      object.values.push(values);
      from = end;
    }
  }
  // The text may be cut off.
  while (open.length > 0) close();
  return found.flat();
}

const NAME = "(?<![\\w.-])[\\w.-]{1,253}";
const ENTRIES = {
  quoted: new RegExp(`\\}|${NAME}${QUOTE}${IS}(?:\\r?\\n[ \\t]{0,48})?(${QUOTE})`, "g"),
  any: new RegExp(`\\}|${NAME}(?:${QUOTE})?${IS}(?:(${QUOTE})|(?=[\\w+/]))`, "g"),
};
const UNQUOTED = /[^\s,{}"'\\]*/y;

/** The values of the flat object whose opening brace stands before `index`. */
export function inObject(text: string, index: number, entries: keyof typeof ENTRIES): Entries {
  const values: Range[] = [];
  let end = index;
  for (let entry = matchAt(ENTRIES[entries], text, end); entry; entry = matchAt(ENTRIES[entries], text, end)) {
    const [whole, quote] = entry;
    const start = entry.index + whole.length;
    if (whole === "}") return { values, end: start };
    end = quote ? closingQuote(text, start, quote) : endOf(UNQUOTED, text, start);
    values.push([start, end]);
  }
  return { values, end: text.length };
}

const STRING_STOP = /["'\r\n]/g;

/** Where a string that `quote` opened ends: at a quote that is escaped as deeply, or else with its line. */
export function closingQuote(text: string, start: number, quote: string): number {
  const escapes = quote.length - 1;
  for (let stop = matchAt(STRING_STOP, text, start); stop; stop = STRING_STOP.exec(text)) {
    if (stop[0] === "\r" || stop[0] === "\n") return stop.index;
    if (!quote.endsWith(stop[0])) continue;
    let slashes = 0;
    while (stop.index - slashes > start && text[stop.index - slashes - 1] === "\\") slashes++;
    if (slashes % (2 * escapes + 2) === escapes) return stop.index - escapes;
  }
  return text.length;
}

const GO_ENTRY = /( ?\\?"?[\w.-]{1,253}\\?"?:\\?"?)([^\s\]"\\]*)\\?"?/y;

/** The values of `map[a:x b:y]`, from after its opening bracket. */
export function inGoMap(text: string, index: number): Entries {
  const values: Range[] = [];
  let end = index;
  for (let entry = matchAt(GO_ENTRY, text, end); entry; entry = matchAt(GO_ENTRY, text, end)) {
    const [whole, name = "", value = ""] = entry;
    values.push([end + name.length, end + name.length + value.length]);
    end += whole.length;
  }
  return { values, end };
}
