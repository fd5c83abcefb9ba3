import { classifyLines } from "./fences.js";
import { LIMITS } from "./limits.js";
import { normalize } from "./unicode.js";

/** `owner` is set for `@owner/name`, which is a mention only if that agent exists: `@scope/package` looks the same. */
export interface Mention {
  name: string;
  owner?: string;
}

// Scripts that put spaces between words. In the others a mention touches the words around it.
const LETTER = String.raw`\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}\p{sc=Inherited}0-9`;
const NAME = `[${LETTER}](?:[${LETTER}._-]{0,${LIMITS.nameLength}}[${LETTER}])?`;
const MENTION = new RegExp(`(?<![${LETTER}@\\\\]|[${LETTER}][_+])@(${NAME})(?:/(${NAME}))?`, "gu");
// With the punctuation outside ASCII that ends it, other than a wide @.
const URL_TAIL = new RegExp(String.raw`://(?:[!-~]|(?!\p{P})[${LETTER}])+[^\p{ASCII}\p{L}\p{N}＠﹫]*`, "gu");

/** The distinct mentions in a message, in order. Code, e-mail addresses, paths and URLs hold none. */
export function findMentions(text: string): Mention[] {
  if (!normalize(text, "NFKC").includes("@")) return [];
  // Normalized last: it turns full-width punctuation into ASCII, which would then pass for part of a link, or for code.
  const prose = normalize(proseBlocks(text).map(withoutCodeSpans).join("\n").replace(URL_TAIL, " "), "NFKC");
  const mentions = new Map<string, Mention>();
  let previousEnd = -2;
  for (const match of prose.matchAll(MENTION)) {
    const insidePath = prose[match.index - 1] === "/" && match.index - 1 !== previousEnd;
    if (insidePath) continue;
    previousEnd = match.index + match[0].length;
    const written = match[0].slice(1).toLowerCase();
    const [first = "", second] = written.split("/");
    mentions.set(written, second ? { owner: first, name: second } : { name: first });
  }
  return [...mentions.values()];
}

/** The paragraphs outside code fences. */
function proseBlocks(text: string): string[] {
  return classifyLines(text)
    .map(({ text, kind }) => (kind === "code" ? "" : text.trim()))
    .join("\n")
    .split("\n\n");
}

/** A span ends at the next run of as many backticks. Partners are found in one pass, so time stays linear. */
function withoutCodeSpans(paragraph: string): string {
  const pieces = paragraph.split(/(`+)/);
  const closerOf = new Map<number, number>();
  const latestRun = new Map<string, number>();
  for (const [index, piece] of pieces.entries()) {
    if (!piece.startsWith("`")) continue;
    const opener = latestRun.get(piece);
    if (opener !== undefined) closerOf.set(opener, index);
    latestRun.set(piece, index);
  }
  let prose = "";
  for (let index = 0; index < pieces.length; index++) {
    const closer = closerOf.get(index);
    prose += closer === undefined ? pieces[index] : " ";
    index = closer ?? index;
  }
  return prose;
}
