// Agents paste code without a fence, and most of Markdown would alter it: `__init__`, `a*b`, `\*`, a diff's signs,
// indentation. So only the marks that code is unlikely to hold by chance take effect, and all else stays as written.

interface Node {
  type: string;
  value?: string;
  url?: string;
  title?: string | null;
  meta?: string | null;
  data?: object;
  children?: Node[];
  position?: { start: { offset?: number }; end: { offset?: number } };
}

const FOLLOWABLE = /^(https?:\/\/|mailto:)/i;
const STARRED_WORDS = /^(\*\*?)[\p{L}\p{N}`@][^*\n]*\1$/u;
const BEFORE_WORDS = /^[\s(“|]?$/;
const AFTER_WORDS = /^(?:$|[\s|]|[.,:;!?)”](?:$|[\s.)]))/;

const startOf = (node?: Node): number => node?.position?.start.offset ?? 0;
const endOf = (node?: Node): number => node?.position?.end.offset ?? 0;

/**
 * A remark plugin. It keeps fenced code, code spans, links, tables and starred words, and makes headings bold.
 * All else is taken from `text`, of which the parser was given a masked copy.
 */
export function keepAsWritten(text: string): (tree: Node) => void {
  return (tree) => {
    // The parser's offsets start after a byte order mark.
    const source = text.replace(/^\ufeff/, "");

    function takesEffect(node: Node): boolean {
      const [start, end] = [startOf(node), endOf(node)];
      const written = source.slice(start, end);
      const { type, url = "", title, meta, children = [] } = node;
      switch (type) {
        case "code":
          return /^(```|~~~)/.test(written) && !meta;
        case "inlineCode":
          return !written.includes("\n");
        case "link":
        case "image":
          // A title or an empty text would keep something from a person that agents read.
          return (
            end > 0 &&
            FOLLOWABLE.test(url) &&
            !title &&
            (type === "image" || children.some(({ value }) => value?.trim() !== ""))
          );
        case "table":
          return children.every((row) => (row.children?.length ?? 0) <= (children[0]?.children?.length ?? 0));
        case "heading":
          return written.startsWith("#");
        case "strong":
        case "emphasis":
          return (
            STARRED_WORDS.test(written) &&
            BEFORE_WORDS.test(source.charAt(start - 1)) &&
            AFTER_WORDS.test(source.slice(end, end + 2))
          );
        default:
          return false;
      }
    }

    const kept = ({ children = [] }: Node): Node[] =>
      children.flatMap((child) => (takesEffect(child) ? child : child.type === "table" ? [] : kept(child)));

    /** The source between two offsets, with the nodes in it that take effect. */
    function between(parent: Node, from: number, to: number): Node[] {
      const nodes: Node[] = [];
      let at = from;
      for (const node of kept(parent)) {
        nodes.push(literal(source.slice(at, startOf(node))), rebuilt(node));
        at = endOf(node);
      }
      return [...nodes, literal(source.slice(at, to))];
    }

    function rebuilt(node: Node): Node {
      const { type, children } = node;
      // Its backticks may be part of the code, so they stay.
      if (type === "inlineCode") return { ...node, value: source.slice(startOf(node), endOf(node)) };
      if (!children) return node;
      if (type === "heading") return { type: "strong", children: between(node, startOf(node), endOf(node)) };
      if (type === "table" || type === "tableRow") return { ...node, children: children.map(rebuilt) };
      // Addresses that are found in a later pass leave their neighbours without positions.
      if (children.some(({ position }) => !position)) return node;
      return { ...node, children: between(node, startOf(children[0]), endOf(children.at(-1))) };
    }

    tree.children = inParagraphs(between(tree, 0, source.length));
  };
}

/** A `text` node would lose the spaces around its line breaks. */
function literal(value: string): Node {
  return { type: "literal", value };
}

function inParagraphs(nodes: Node[]): Node[] {
  const blocks: Node[] = [];
  let run: Node[] = [];
  const endRun = (): void => {
    const [first, last] = [run[0], run.at(-1)];
    if (first?.value) first.value = first.value.replace(/^\s*\n/, "");
    if (last?.value) last.value = last.value.trimEnd();
    if (run.some(({ value }) => value !== "")) blocks.push({ type: "paragraph", children: run });
    run = [];
  };
  for (const node of nodes) {
    if (node.type !== "code" && node.type !== "table") run.push(node);
    else {
      endRun();
      blocks.push(node);
    }
  }
  endRun();
  return blocks;
}
