import { isDeepStrictEqual } from "node:util";
import { type AST, getStaticTOMLValue, ParseError, parseTOML } from "toml-eslint-parser";
import { lineEnd } from "./config-file.js";

type Value = string | string[] | Record<string, string>;
type Statement = AST.TOMLTable | AST.TOMLKeyValue;

/** Gives these keys of a table their values, or removes those without one. The table's other keys stay. */
export function setTable(original: string, path: string[], values: Record<string, Value | undefined>): string {
  const eol = lineEnd(original);
  const current = tableAt(original, path);
  const stale = Object.entries(values).filter(([key, value]) => !isDeepStrictEqual(current?.[key], value));
  if (stale.length === 0) return original;

  let text = stale.reduce((text, [key]) => removeTable(text, [...path, key]), original);
  const lines = stale
    .flatMap(([key, value]) => (value === undefined ? [] : `${eol}${key} = ${format(value)}`))
    .join("");
  const table = statements(text).find(({ node, key }) => node.type === "TOMLTable" && isDeepStrictEqual(key, path));
  if (table) {
    const at = endOfLine(text, table.node.range[1]);
    text = text.slice(0, at) + lines + text.slice(at);
  } else {
    text += `${text === "" ? "" : eol}[${path.join(".")}]${lines}${eol}`;
  }
  try {
    parse(text);
  } catch {
    throw new Error(`it sets ${path[0]} on one line, which leaves no room for a [${path.join(".")}] table`);
  }
  return text;
}

/** Removes a key or a table, with everything under it. Comments on lines of their own around it stay. */
export function removeTable(text: string, path: string[]): string {
  for (;;) {
    const found = statements(text).find(({ key }) => path.every((part, index) => key[index] === part))?.node;
    if (!found) return text;
    const before = text.slice(0, text.lastIndexOf("\n", found.range[0]) + 1);
    const after = text.slice(endOfLine(text, found.range[1])).replace(/^\r?\n/, "");
    // A table takes with it the line break that `setTable` put before it.
    const isSpaced = found.type === "TOMLTable" && (after === "" || /\n\r?\n$/.test(before));
    text = (isSpaced ? before.replace(/\r?\n$/, "") : before) + after;
  }
}

export function tableAt(text: string, path: string[]): Record<string, unknown> | undefined {
  let value: unknown = getStaticTOMLValue(parse(text));
  for (const key of path) value = (value as Record<string, unknown> | undefined)?.[key];
  return structuredClone(value) as Record<string, unknown> | undefined;
}

/** Every table and every line that sets a key, each with its whole key. */
function statements(text: string): { node: Statement; key: (string | number)[] }[] {
  const keyOf = ({ key }: AST.TOMLKeyValue): string[] => getStaticTOMLValue(key);
  return parse(text).body[0].body.flatMap((node): { node: Statement; key: (string | number)[] }[] =>
    node.type === "TOMLKeyValue"
      ? [{ node, key: keyOf(node) }]
      : [
          { node, key: node.resolvedKey },
          ...node.body.map((pair) => ({ node: pair, key: [...node.resolvedKey, ...keyOf(pair)] })),
        ],
  );
}

function parse(text: string): AST.TOMLProgram {
  try {
    return parseTOML(text, { tomlVersion: "1.1" });
  } catch (error) {
    if (!(error instanceof ParseError)) throw error;
    throw new Error(`it is not valid TOML (${error.message} on line ${error.lineNumber})`);
  }
}

/** A JSON string is also a TOML string. */
function format(value: Value): string {
  if (typeof value === "string") return JSON.stringify(value);
  if (Array.isArray(value)) return `[${value.map(format).join(", ")}]`;
  return `{ ${Object.entries(value)
    .map(([key, item]) => `${format(key)} = ${format(item)}`)
    .join(", ")} }`;
}

function endOfLine(text: string, offset: number): number {
  return offset + text.slice(offset).search(/\r?\n|$/);
}
