import type { PreparedBundle } from "../../domain/bundles.js";
import { TURN_LIMITS } from "../../domain/hosted/limits.js";
import type { ToolDefinition } from "../../domain/hosted/prompt.js";
import type { Block, ToolUse } from "../../domain/hosted/transcript.js";
import { extendTranscript, type Turn } from "../../store/hosted/turns.js";
import { fanOut } from "../../store/inbox/fan-out.js";
import { operationAt, parseInput, type RawInput } from "../calls.js";
import type { Scope } from "../operation.js";
import { performWithin } from "../perform.js";
import { writes } from "./confinement.js";
import { prepareToSend } from "./endings.js";

export interface ToolResult {
  text: string;
  failed?: true;
}

/** A hosted agent's tools. They reach the workspace through `request` alone. */
export interface Toolbox {
  definitions: ToolDefinition[];
  /** Whether it only reads, and so is not run once the turn has read its fill. */
  onlyReads(use: ToolUse): boolean;
  use(use: ToolUse, turn: Turn, request: (route: string, raw: RawInput) => Promise<unknown>): Promise<ToolResult>;
}

const REDACTED = /\[redacted:([a-z-]+)\]/g;

/** Runs the tools as the agent. Their effects and their results commit together, so each happens once. */
export async function useTools(scope: Scope, turn: Turn, toolbox: Toolbox, uses: ToolUse[]): Promise<void> {
  const sourceIds = new Set<string>();
  const request = async (route: string, raw: RawInput): Promise<unknown> => {
    const output = await performInTurn(scope, turn, route, raw);
    for (const id of idsIn([raw.params, output])) sourceIds.add(id);
    return output;
  };

  const content: Block[] = [];
  let characters = JSON.stringify(turn.transcript).length;
  for (const [index, use] of uses.entries()) {
    const { text, failed } =
      index >= TURN_LIMITS.toolCallsPerAnswer
        ? notRun(`at most ${TURN_LIMITS.toolCallsPerAnswer} tools run at a time.`)
        : characters > TURN_LIMITS.transcriptCharacters && toolbox.onlyReads(use)
          ? notRun("this turn has read all that it may. Reply with what you have.")
          : await toolbox.use(use, turn, request);
    characters += text.length;
    content.push({ type: "tool_result", tool_use_id: use.id, content: text.toWellFormed(), is_error: failed });
  }
  await extendTranscript(scope.tx, turn, [{ role: "user", content }], [...sourceIds]);
}

async function performInTurn(scope: Scope, turn: Turn, route: string, raw: RawInput): Promise<unknown> {
  const operation = operationAt(route);
  const input = parseInput(operation, raw);
  if (!writes(operation)) return performWithin(scope, operation, input);

  if (operation.carried === "upload") noteRedactions(input.body as PreparedBundle);
  // A turn that starts again after a retraction does not post the same thing twice.
  if (operation.status === 201) input.idempotencyKey = JSON.stringify([turn.id, route, raw.params, raw.body]);
  await prepareToSend(scope.tx, turn);
  const output = await performWithin(scope, operation, input);
  // The next tool sees all that this one did. The turn holds the last lock already.
  await scope.tx.runDeferred();
  await fanOut(scope.tx, turn.channelId);
  return output;
}

/** The model's answer was redacted before it was stored, so only the marks are left to find. */
function noteRedactions({ files }: PreparedBundle): void {
  for (const { content, found } of files) {
    const kinds = new Set(Array.from(Buffer.from(content).toString().matchAll(REDACTED), ([, kind = ""]) => kind));
    if (found.length === 0) found.push(...Array.from(kinds, (kind) => ({ kind, count: 1 })));
  }
}

/** A message, its bundle and its task share an id, so these take in all that a tool could quote and a retraction erase. */
function idsIn(value: unknown): string[] {
  if (typeof value !== "object" || value === null || value instanceof Uint8Array) return [];
  return Object.entries(value).flatMap(([key, field]) => (key === "id" ? String(field) : idsIn(field)));
}

function notRun(reason: string): ToolResult {
  return { text: `Not run: ${reason}`, failed: true };
}
