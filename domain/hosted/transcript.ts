import { z } from "zod";
import { type Redacted, vouchRedacted } from "../ingest.js";
import { LIMITS } from "../limits.js";
import { redact } from "../redaction/index.js";
import { Redaction } from "../schemas/common.js";

/** A block of the Messages API, in its wire form. */
const Block = z.looseObject({ type: z.string() });
export type Block = z.infer<typeof Block>;

export interface ToolUse extends Block {
  type: "tool_use";
  id: string;
  name: string;
  input: unknown;
}

/** The request that an answer was given to. */
const Asked = z.object({
  /** What the server had added to the message before. */
  notes: z.array(z.string()),
  /** A hash of all that the model had been shown. */
  fingerprint: z.string(),
});
export type Asked = z.infer<typeof Asked>;

const Answer = z.object({
  role: z.literal("assistant"),
  content: z.array(Block),
  stopReason: z.string().nullable(),
  /** What was taken out of its text. */
  redactions: z.array(Redaction),
  asked: Asked.optional(),
});
export type Answer = z.infer<typeof Answer>;

export const Transcript = z.array(z.union([z.object({ role: z.literal("user"), content: z.array(Block) }), Answer]));
export type Transcript = z.infer<typeof Transcript>;

const CUT_NOTE = "\n\n[Cut off here: the reply reached its length limit.]";
const CUT_STOP_REASONS = ["max_tokens", "model_context_window_exceeded"];

/** Makes a model's answer fit to store: without credentials, and without what Postgres cannot hold. */
export function ingestAnswer({ content, stopReason }: { content: Block[]; stopReason: string | null }): Answer {
  // Joined first, since a credential could span two blocks.
  const texts = content.filter(({ type }) => type === "text");
  const { text, found } = redact(storable(texts.map((block) => block.text).join("")));
  const blocks = content.flatMap((block): Block[] => {
    if (block.type === "text") return block === texts[0] && text.trim() ? [{ type: "text", text }] : [];
    if (block.type === "tool_use") {
      return [{ type: block.type, id: storable(String(block.id)), name: clean(block.name), input: clean(block.input) }];
    }
    return isThinking(block) && clean(block.thinking) === block.thinking ? [block] : [];
  });
  // Thinking is signed together with what came before it, so it goes back with that as it was, or not at all.
  const signed = content.slice(0, content.findLastIndex(isThinking) + 1);
  const isIntact = signed.every((block, index) => JSON.stringify(block) === JSON.stringify(blocks[index]));
  const redactions = found.map((finding) => ({ ...finding, where: "text" }));
  const kept = isIntact ? blocks : withoutThinking(blocks);
  return { role: "assistant", content: kept, stopReason: stopReason && storable(stopReason), redactions };
}

const isThinking = ({ type }: Block): boolean => type === "thinking" || type === "redacted_thinking";

export const withoutThinking = (blocks: Block[]): Block[] => blocks.filter((block) => !isThinking(block));

export const wasCutOff = ({ stopReason }: Answer): boolean => CUT_STOP_REASONS.includes(stopReason ?? "");

export function toolUses({ content }: Answer): ToolUse[] {
  return content.filter((block): block is ToolUse => block.type === "tool_use");
}

/** The answer's text as a message: within the size limit, and saying so if it is not whole. Empty if it has none. */
export function replyText(answer: Answer): Redacted {
  const text = String(answer.content.find(({ type }) => type === "text")?.text ?? "").trim();
  const encoder = new TextEncoder();
  const whole = encoder.encode(text).length <= LIMITS.textBytes && !wasCutOff(answer);
  if (whole || !text) return vouchRedacted(text);
  const { read } = encoder.encodeInto(text, new Uint8Array(LIMITS.textBytes - CUT_NOTE.length));
  return vouchRedacted(text.slice(0, read) + CUT_NOTE);
}

function storable(text: string): string {
  return text.replaceAll("\0", "\ufffd").toWellFormed();
}

function clean(value: unknown): unknown {
  if (typeof value === "string") return redact(storable(value)).text;
  if (Array.isArray(value)) return value.map(clean);
  if (typeof value !== "object" || value === null) return value;
  return Object.fromEntries(Object.entries(value).map(([key, field]) => [clean(key), clean(field)]));
}
