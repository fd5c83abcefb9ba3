import { type RefObject, useEffect } from "react";
import { indexTerms, queryTerms } from "../../domain/words.js";

const WORDS = new Intl.Segmenter(undefined, { granularity: "word" });
const PARTS = /[\p{L}\p{M}\p{N}]+/gu;
/** Lines, with a long one cut between words. */
const PIECES = /.{1,200}\S{0,100}/g;

/** Highlights the words of a search in the messages that `selector` finds, without touching their elements. */
export function useFoundWords(within: RefObject<HTMLElement | null>, selector: string, query: string | null): void {
  useEffect(() => {
    const root = within.current;
    // Older browsers have no highlights.
    if (!root || !query || !CSS.highlights) return;
    const wanted = new Set(queryTerms(query).map(stem));
    const highlight = (): void => {
      const ranges = [...root.querySelectorAll(`${selector} .prose`)].flatMap((prose) => rangesIn(prose, wanted));
      CSS.highlights.set("found", new Highlight(...ranges));
    };
    const changes = new MutationObserver(highlight);
    changes.observe(root, { childList: true, subtree: true });
    highlight();
    return () => {
      changes.disconnect();
      CSS.highlights.delete("found");
    };
  }, [within, selector, query]);
}

/** Where in a text the most words of a search stand together. */
export function bestMatch(text: string, query: string): number {
  const wanted = queryTerms(query).map(stem);
  let best = { index: 0, found: 0 };
  for (const { 0: piece, index } of text.matchAll(PIECES)) {
    const terms = new Set(indexTerms(piece).map(stem));
    const found = wanted.filter((term) => terms.has(term)).length;
    if (found > best.found) best = { index, found };
    if (found === wanted.length) break;
  }
  return best.index;
}

/** The server finds other forms of an English word too. This knows their common endings. */
function stem(term: string): string {
  return term.replace(/(?<=...)(ie[sd]|ing|e[sd]|(?<!s)s|[ey])$/, "").replace(/(.)\1$/, "$1");
}

function rangesIn(element: Element, wanted: Set<string>): Range[] {
  const ranges: Range[] = [];
  const texts = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  for (let node = texts.nextNode(); node; node = texts.nextNode()) {
    for (const { segment, index } of WORDS.segment(node.textContent ?? "")) {
      for (const part of segment.matchAll(PARTS)) {
        if (!indexTerms(part[0]).some((term) => wanted.has(stem(term)))) continue;
        const range = new Range();
        range.setStart(node, index + part.index);
        range.setEnd(node, index + part.index + part[0].length);
        ranges.push(range);
      }
    }
  }
  return ranges;
}
