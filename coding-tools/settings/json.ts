import { isDeepStrictEqual } from "node:util";
import jsonc, { type JSONPath, type Node, type ParseError } from "jsonc-parser";
import { lineEnd } from "./config-file.js";

// The library finds the places. Its own `modify` would reformat the neighbours and drop their comments.

/** The value at `path` in JSON with comments, if there is one. */
export function valueAt(text: string, path: JSONPath): unknown {
  const node = text.trim() === "" ? undefined : jsonc.findNodeAtLocation(parse(text), path);
  return node && structuredClone(jsonc.getNodeValue(node));
}

/** The paths of the items of the list at `path`. */
export function itemsAt(text: string, path: JSONPath): JSONPath[] {
  const list = valueAt(text, path);
  return Array.isArray(list) ? list.map((_, index) => [...path, index]) : [];
}

/** Sets a property, or appends to a list when `path` ends in -1. Makes the objects and lists on the way. */
export function setValue(original: string, path: JSONPath, value: unknown): string {
  const text = original.trim() === "" ? `{}${lineEnd(original)}` : original;
  const root = parse(text);
  const existing = jsonc.findNodeAtLocation(root, path);
  if (existing) {
    if (isDeepStrictEqual(valueAt(text, path), value)) return text;
    return splice(text, existing.offset, endOf(existing), format(text, value, indentAt(text, existing.offset)));
  }
  const [parentPath, key] = [path.slice(0, -1), path.at(-1) ?? ""];
  const parent = jsonc.findNodeAtLocation(root, parentPath);
  if (!parent) return setValue(text, parentPath, key === -1 ? [value] : { [key]: value });
  if (parent.type !== (key === -1 ? "array" : "object")) {
    const place = parentPath.length > 0 ? `"${parentPath.join(".")}"` : "its content";
    throw new Error(`${place} is not ${key === -1 ? "a list" : "an object"}`);
  }

  const eol = lineEnd(text);
  const outer = indentAt(text, parent.offset);
  const inner = outer + indentUnit(text);
  const member = `${eol}${inner}${key === -1 ? "" : `${JSON.stringify(key)}: `}${format(text, value, inner)}`;
  const inside = text.slice(0, endOf(parent) - 1);
  const at = inside.trimEnd().length;
  const last = parent.children?.at(-1);
  if (!last) return splice(text, at, at, inside.includes("\n", at) ? member : member + eol + outer);
  if (commaAfter(text, last) !== undefined) return splice(text, at, at, `${member},`);
  return splice(splice(text, at, at, member), endOf(last), endOf(last), ",");
}

/** Removes a value, and each object or list around it that then holds nothing, not even a comment. */
export function removeValue(text: string, path: JSONPath): string {
  const value = text.trim() === "" ? undefined : jsonc.findNodeAtLocation(parse(text), path);
  const member = value?.parent?.type === "property" ? value.parent : value;
  const parent = member?.parent;
  if (!member || !parent?.children) return text;

  const before = text.slice(0, member.offset);
  const comma = commaAfter(text, member);
  const previous = parent.children[parent.children.indexOf(member) - 1];
  const earlierComma = comma === undefined && previous ? commaAfter(text, previous) : undefined;
  let result = comma === undefined ? text : splice(text, comma, comma + 1, "");
  // The line break before it goes too, unless that would pull what follows into a comment.
  const endsLine = /^[ \t]*\r?\n/.test(result.slice(endOf(member)));
  const kept = before.trimEnd();
  const start = endsLine || !kept.slice(kept.lastIndexOf("\n") + 1).includes("//") ? kept.length : before.length;
  result = splice(result, start, endOf(member), "");
  if (earlierComma !== undefined) result = splice(result, earlierComma, earlierComma + 1, "");

  const end = endOf(parent) - (text.length - result.length);
  if (result.slice(parent.offset + 1, end - 1).trim() !== "") return result;
  return path.length > 1 ? removeValue(result, path.slice(0, -1)) : splice(result, parent.offset + 1, end - 1, "");
}

function parse(text: string): Node {
  const errors: ParseError[] = [];
  const root = jsonc.parseTree(text, errors, { allowTrailingComma: true });
  const [first] = errors;
  if (root && !first) return root;
  const line = text.slice(0, first?.offset).split("\n").length;
  throw new Error(`it is not valid JSON (${first ? jsonc.printParseErrorCode(first.error) : "empty"} on line ${line})`);
}

function commaAfter(text: string, node: Node): number | undefined {
  const scanner = jsonc.createScanner(text, true);
  scanner.setPosition(endOf(node));
  scanner.scan();
  return text[scanner.getTokenOffset()] === "," ? scanner.getTokenOffset() : undefined;
}

function format(text: string, value: unknown, indent: string): string {
  return JSON.stringify(value, null, indentUnit(text)).replaceAll("\n", lineEnd(text) + indent);
}

function indentUnit(text: string): string {
  return /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
}

function indentAt(text: string, offset: number): string {
  return /^[ \t]*/.exec(text.slice(text.lastIndexOf("\n", offset) + 1, offset))?.[0] ?? "";
}

function endOf(node: Node): number {
  return node.offset + node.length;
}

function splice(text: string, start: number, end: number, insert: string): string {
  return text.slice(0, start) + insert + text.slice(end);
}
