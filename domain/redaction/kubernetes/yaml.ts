import { matchAt } from "../span.js";
import { closingQuote, inObject, type Range } from "./braces.js";

// A YAML parser would refuse what people paste: a part of a file, a diff, a log, a template. Indentation is enough.

interface Line {
  /** What stands before the content: spaces, a list's dash, a diff's sign, a quotation or comment mark. */
  margin: string;
  content: string;
  /** Where the content starts in the text. */
  start: number;
}

interface Mapping {
  indent: number;
  kind?: string;
  /** The `apiVersion` and `kind` keys so far. A second one starts the next manifest. */
  heads: Set<string>;
  values: Range[];
  ofItems: Range[][];
}

const BREAK = /\r?\n/g;
/** Inside a JSON string the lines end in `\n`, and the last one ends with the string. */
const ESCAPED_BREAK = /\r?\n|(?:\\{1,4}r)?\\{1,4}n|(?<!\\)"/g;
const ESCAPED_KIND = /\\[nt][-+ ]{0,48}kind: |kind: \S{6,24}(?: #.{0,80})?\\[rn]/;
/** What a log, `grep` or a numbered listing puts before each line. */
const LOG_PREFIXES = [
  /[\w.-]{1,64} {1,16}\| /,
  /\[?\d{4}-\d\d-\d\d[T ][\d:.,+Z-]{5,30}\]? (?:[A-Z]{4,5} )?/,
  /\[[\w ./:-]{1,64}\] /,
  /\d{1,6}(?:[\t→]|\\t| [|│]|[:-](?=[ a-z]))/,
  /[\w./-]{1,128}\.ya?ml(?:[:-](?=\d)|:(?! \S|$))/,
].map(({ source }) => source);
const MARGIN = /([-+>#\s]{0,256})/y;
const FRAME = new RegExp(`(?:[-+> ]{0,16}(?:${LOG_PREFIXES.join("|")}){1,3})?${MARGIN.source}`, "y");
const FRAMED_KIND = new RegExp(`kind: (?<=(?:${LOG_PREFIXES.join("|")})[-+ ]{0,48}kind: )`);
const KEY = /^\\{0,3}["']?([\w./-]{1,253})\\{0,3}["']?[ \t]{0,8}:(?:[ \t]{1,256}|$)/;
/** With a comma or a semicolon after it, it is JSON or code. */
const SECRET_KIND = /^\\{0,3}["']?(Secret(?:List)?)\b(?!\\{0,3}["']?[,;])/;
const KIND_AFTER_WORDS = /[\s`"'(:]kind: Secret(?: #.*)?$/;
const DATA_KEYS = new Set(["data", "stringData"]);

export function inYamlManifests(text: string): Range[] {
  const breaks = ESCAPED_KIND.test(text) ? [BREAK, ESCAPED_BREAK] : [BREAK];
  return breaks.flatMap((lineBreak) => new ManifestReader().read(linesOf(text, lineBreak)));
}

function* linesOf(text: string, lineBreak: RegExp): Generator<Line> {
  // Otherwise it is a value that starts like a log's line.
  const isFramed = FRAMED_KIND.test(text);
  for (let start = 0; start < text.length; ) {
    const end = matchAt(lineBreak, text, start);
    const line = text.slice(start, end?.index);
    const [frame = "", margin = ""] = matchAt(isFramed ? FRAME : MARGIN, line, 0) ?? [];
    yield {
      margin: margin.replace("\ufeff", ""),
      content: line.slice(frame.length).trimEnd(),
      start: start + frame.length,
    };
    start = end ? end.index + end[0].length : text.length;
  }
}

class ManifestReader {
  private readonly found: Range[][] = [];
  private readonly open: Mapping[] = [];
  /** The `data` block being read, and the indentation of its current entry. */
  private data?: { owner: Mapping; isBase64: boolean; entryIndent: number };
  private previous?: Line;

  read(lines: Iterable<Line>): Range[] {
    for (const line of lines) {
      if ((/^[-+> ]{0,48}---\s*#?/.test(line.margin) && !this.isInValue(line)) || line.content.startsWith("```"))
        this.closeFrom(0);
      else if (line.content !== "" && !line.content.startsWith("{{")) this.take(line);
      this.previous = line;
    }
    this.closeFrom(0);
    return this.found.flat();
  }

  private isInValue({ margin }: Line): boolean {
    return this.data !== undefined && margin.lastIndexOf(" ---") >= this.data.entryIndent;
  }

  private take(line: Line): void {
    const { margin, content } = line;
    const [head = "", key] = KEY.exec(content) ?? [];
    const { data } = this;
    if (data && margin.length > data.owner.indent) {
      const isComment = margin.trimEnd().endsWith("#");
      if (margin.length > data.entryIndent && !isComment)
        data.owner.values.push([line.start, line.start + content.length]);
      else if (key) {
        if (!isComment) data.entryIndent = margin.length;
        data.owner.values.push(scalar(line, head.length, data.isBase64));
      }
      return;
    }
    this.data = undefined;
    if (!key) return;

    const mapping = this.mappingOf(line, key);
    const value = content.slice(head.length);
    if (key === "kind") mapping.kind = SECRET_KIND.exec(value)?.[1] ?? mapping.kind;
    if (!DATA_KEYS.has(key)) return;
    this.data = { owner: mapping, isBase64: key === "data", entryIndent: Number.POSITIVE_INFINITY };
    if (!/^\{(?!\{)/.test(value)) return;
    for (const [start, end] of inObject(content, head.length + 1, "any").values) {
      mapping.values.push([line.start + start, line.start + end]);
    }
  }

  private mappingOf({ margin }: Line, key: string): Mapping {
    const indent = margin.length;
    this.closeFrom(indent + 1);
    const sibling = this.open.at(-1);
    // In a diff, a dash at the start of a line is its sign, and a changed line stands twice.
    const startsItem = margin.endsWith("- ") && this.previous?.margin[indent - 2] !== "-";
    if (sibling?.indent === indent && (startsItem || (sibling.heads.has(key) && !margin.startsWith("+")))) {
      this.closeFrom(indent);
    }
    let mapping = this.open.at(-1);
    if (mapping?.indent !== indent) {
      mapping = { indent, heads: new Set(), values: [], ofItems: [] };
      this.open.push(mapping);
    }
    if (key === "apiVersion" || key === "kind") mapping.heads.add(key);
    // A paste can start in the middle of a sentence.
    if (KIND_AFTER_WORDS.test(this.previous?.content.slice(-80) ?? "")) mapping.kind = "Secret";
    return mapping;
  }

  /** `kind` may stand before or after `data`, so a mapping is judged when it ends. */
  private closeFrom(indent: number): void {
    this.data = undefined;
    for (let last = this.open.at(-1); last && last.indent >= indent; last = this.open.at(-1)) {
      this.open.pop();
      if (last.kind) this.found.push(last.kind === "Secret" ? last.values : last.ofItems.flat());
      else this.open.at(-1)?.ofItems.push(last.values);
    }
  }
}

const TAG = /^(?:(?:!!\w{1,16}|&[\w-]{1,64}) +){0,2}/;
const BLOCK_OR_ALIAS = /^(?:[|>][-+\d]{0,2}|\*[a-z][\w-]*)(?:$| +#)|^#/;

/** The value that starts at `index` of a line, without its quotes and comment. It is empty if it is on later lines. */
function scalar({ content, start }: Line, index: number, isBase64: boolean): Range {
  const from = index + (TAG.exec(content.slice(index))?.[0].length ?? 0);
  const value = content.slice(from);
  const quote = /^\\{0,3}["']/.exec(value)?.[0];
  if (quote) {
    // In single quotes, a quote is written twice.
    const end = closingQuote(value.slice(quote.length).replaceAll("''", "__"), 0, quote);
    return [start + from + quote.length, start + from + quote.length + end];
  }
  if (BLOCK_OR_ALIAS.test(value)) return [start, start];
  const end = value.search(isBase64 && !/^[{$<*]/.test(value) ? /[\s`]/ : /\s#|`(?:\s|$)/);
  return [start + from, start + from + (end < 0 ? value.length : end)];
}
