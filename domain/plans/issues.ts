import jsonc, { type ParseError } from "jsonc-parser";
import { z } from "zod";
import { type DraftPlan, newDraft, planError } from "./draft.js";

const Issue = z.object({ title: z.string().trim().min(1), body: z.string().nullish(), url: z.string().nullish() });
const COMMAND = "`gh issue list --json title,body,url`";

export const isJson = (text: string): boolean => /^\s*(?:\[\s*(?:\{|\]\s*$)|\{\s*")/.test(text);

/** A task for each GitHub issue. Anyone may have written one, so no line in it is a setting. */
export function readIssues(json: string): DraftPlan {
  let [line, counted] = [1, 0];
  const lineAt = (offset: number): number => {
    for (; counted < offset; counted++) if (json[counted] === "\n") line++;
    return line;
  };
  const errors: ParseError[] = [];
  const list = jsonc.parseTree(json, errors, { allowTrailingComma: true });
  if (errors[0])
    throw planError(lineAt(errors[0].offset), `this is not valid JSON. Give the whole output of ${COMMAND}.`);
  if (list?.type !== "array") throw planError(1, `JSON must be a list of issues, as from ${COMMAND}.`);

  const drafts = (list.children ?? []).map((node, index) => {
    const draft = newDraft(lineAt(node.offset));
    const { data } = Issue.safeParse(jsonc.getNodeValue(node));
    if (!data) throw planError(draft.line, `issue ${index + 1} needs a title, and text in its fields. Use ${COMMAND}.`);
    const parts = [data.title.replace(/\s+/g, " "), data.body?.replace(/\r\n?/g, "\n").trim(), data.url];
    return { ...draft, text: parts.filter(Boolean).join("\n\n") };
  });
  return { preamble: "", drafts };
}
