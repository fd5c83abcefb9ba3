import { normalize } from "./unicode.js";

const UNSPACED = String.raw`\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{sc=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}`;
const WORD_CHARACTER = String.raw`[\p{L}\p{M}\p{N}]`;
const RUN = new RegExp(`((?:(?=[${UNSPACED}])${WORD_CHARACTER})+)|(?:(?![${UNSPACED}])${WORD_CHARACTER})+`, "gu");
const LATIN_ACCENTS = /(?<=[a-z])[\u0300-\u036f]+/g;
const CAMEL_HUMP = /(?<=\p{Ll})(?=\p{Lu})/gu;
const MAX_WORD_LENGTH = 64;

/** The terms under which a text is found. `parseInvoice` is found whole and by each part. */
export function indexTerms(text: string): string[] {
  const humped = text.replace(CAMEL_HUMP, " ");
  const characterAndPairs = (characters: string[]): string[] => [...characters, ...pairs(characters)];
  return terms(humped === text ? text : `${text} ${humped}`, characterAndPairs);
}

/** The terms that a text must all hold to match a query. */
export function queryTerms(query: string): string[] {
  return terms(query, (characters) => (characters.length === 1 ? characters : pairs(characters)));
}

/** Scripts written without spaces have no words to split at, so they are searched by pairs of characters. */
function terms(text: string, splitUnspaced: (characters: string[]) => string[]): string[] {
  const folded = normalize(normalize(text, "NFKD").toLowerCase().replace(LATIN_ACCENTS, ""), "NFC");
  const found = new Set<string>();
  for (const [run, unspaced] of folded.matchAll(RUN)) {
    if (unspaced) for (const term of splitUnspaced([...unspaced])) found.add(term);
    else found.add(run.slice(0, MAX_WORD_LENGTH).toWellFormed());
  }
  return [...found];
}

function pairs(characters: string[]): string[] {
  return characters.slice(1).map((character, index) => characters[index] + character);
}
