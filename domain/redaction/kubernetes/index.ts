import { endOf, MASK, matchAt, type Span } from "../span.js";
import { closingQuote, inBracedManifests, inGoMap, inObject, type Range } from "./braces.js";
import { inYamlManifests } from "./yaml.js";

const SECRET_KIND = /kind\\{0,7}["']?[ \t]{0,8}[:=][ \t]{0,8}\\{0,7}["']?Secret(?:List)?\b|"kubernetes_secret/;
const GO_MANIFEST = /\bdata\\?"?:map\[(?=[^[\]\n]*\](?: \S{0,2}immutable\S{5,8})? \\?"?kind\\?"?:\\?"?Secret\b)/g;
/** A command that prints a Secret's data alone, up to the start of what it printed. */
const DATA_QUERY = /\bget secrets?\b[^\n]{0,200}?\.data\b(?:[^\n\\]|\\[^n]){0,120}(?:\n|\\n)(?:[-+>]?[ \t]{0,48})/g;
const ONE_VALUE = /(?=[a-z]{0,64}[A-Z\d])[A-Za-z0-9+/]{6,8192}={0,2}(?=%?(?:$|[\r\n\\"`]| #))/y;
const LITERAL =
  /--from-literal[ =](?<=\bcreate secret\b(?:[^\n|;]|\\\r?\n){0,1000}?)(\\?["'])?[\w.-]{1,253}=(\\?["'])?/g;
const UNQUOTED_ARGUMENT = /[^\s"'`\\]*/y;
/** Templates, variables and encrypted values say where a secret comes from, and hold none. */
const STAND_IN =
  /^(?:\{\{|\$\{|\$\(|\$(?:[A-Z_][A-Z\d_]*|[a-z_]+)$|<[^<>]*>$|ENC\[|\*+$|\*{3} |\.{3}$|(?:null|None|~)$)/;

export function mentionsKubernetesSecret(text: string): boolean {
  return SECRET_KIND.test(text);
}

/** Finds every value of a Kubernetes Secret, whatever its name and however it looks. */
export function findKubernetesSecrets(text: string): Span[] {
  const manifests = mentionsKubernetesSecret(text) ? [inYamlManifests, inBracedManifests, inGoManifests] : [];
  return [...manifests, inQueryOutput, inLiterals]
    .flatMap((find) => find(text))
    .filter(([start, end]) => {
      const value = text.slice(start, end).replaceAll(MASK, "").trim();
      return value !== "" && !STAND_IN.test(value);
    })
    .map(([start, end]) => ({ start, end, kind: "kubernetes-secret" }));
}

function inGoManifests(text: string): Range[] {
  return [...text.matchAll(GO_MANIFEST)].flatMap((hit) => inGoMap(text, hit.index + hit[0].length).values);
}

function inLiterals(text: string): Range[] {
  const values: Range[] = [];
  let end = 0;
  for (let flag = matchAt(LITERAL, text, 0); flag; flag = matchAt(LITERAL, text, end)) {
    const [start, quote] = [flag.index + flag[0].length, flag[1] ?? flag[2]];
    end = quote ? closingQuote(text, start, quote) : endOf(UNQUOTED_ARGUMENT, text, start);
    values.push([start, end]);
  }
  return values;
}

function inQueryOutput(text: string): Range[] {
  const found: Range[][] = [];
  let from = 0;
  for (let query = matchAt(DATA_QUERY, text, 0); query; query = matchAt(DATA_QUERY, text, from)) {
    const { values, end } = printedAt(text, query.index + query[0].length);
    found.push(values);
    from = end;
  }
  return found.flat();
}

function printedAt(text: string, start: number): { values: Range[]; end: number } {
  if (text[start] === "{") return inObject(text, start + 1, "quoted");
  if (text.startsWith("map[", start)) return inGoMap(text, start + "map[".length);
  const end = start + (matchAt(ONE_VALUE, text, start)?.[0].length ?? 0);
  return { values: [[start, end]], end };
}
