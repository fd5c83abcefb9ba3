import { isUtf8 } from "node:buffer";
import { z } from "zod";
import { prepareBundle } from "../../domain/bundles.js";
import { ConstellationError } from "../../domain/errors.js";
import { TURN_LIMITS } from "../../domain/hosted/limits.js";
import { type Quoted, quoteFile, quoteManifest, quoteMatches, quotePage } from "../../domain/hosted/quoting.js";
import { TOOLS, type ToolInput, type ToolName } from "../../domain/hosted/tools.js";
import type { Block, ToolUse } from "../../domain/hosted/transcript.js";
import { extendTranscript, type Turn } from "../../store/hosted/turns.js";
import { fanOut } from "../../store/inbox/fan-out.js";
import { bundle, bundleFile, shareBundle } from "../bundles/bundles.js";
import { search, thread } from "../messages/read.js";
import type { Input, Operation, Route, Scope } from "../operation.js";
import { performWithin } from "../perform.js";

interface Scene {
  scope: Scope;
  turn: Turn;
}

function call<Output extends z.ZodType>(
  scope: Scope,
  operation: Operation<Route, z.ZodType, z.ZodType, Output>,
  input: Partial<Input>,
): Promise<z.output<Output>> {
  const whole = { params: {}, query: undefined, body: undefined, ...input };
  return performWithin(scope, operation, whole) as Promise<z.output<Output>>;
}

type Result = Quoted & { failed?: true };

const REDACTED = /\[redacted:([a-z-]+)\]/g;

const HANDLERS: { [Name in ToolName]: (scene: Scene, input: ToolInput<Name>) => Promise<Result> } = {
  async read_thread({ scope, turn }, { id = turn.threadId, after, offset }) {
    const query = { cursor: after, limit: TURN_LIMITS.threadMessages, wait: 0 };
    const { items, next } = await call(scope, thread, { params: { id }, query });
    return quotePage(items, next !== null, offset);
  },

  async search({ scope }, { query: q, ...filters }) {
    const { items, next } = await call(scope, search, { query: { q, ...filters, limit: TURN_LIMITS.searchResults } });
    return quoteMatches(items, next !== null);
  },

  read_bundle: async ({ scope }, { id }) => quoteManifest(await call(scope, bundle, { params: { id } })),

  async read_bundle_file({ scope }, { id, path, offset }) {
    const manifest = await call(scope, bundle, { params: { id } });
    const content = await call(scope, bundleFile, { params: { id, "*": path } });
    if (!isUtf8(content)) return failure(`The file is not UTF-8 text. It has ${content.length} bytes.`);
    return quoteFile(manifest, path, Buffer.from(content).toString(), offset);
  },

  async share_bundle({ scope, turn }, input) {
    const prepared = prepareBundle(input);
    // The model's answer was redacted before it was stored, so only the marks are left to find.
    for (const { content, found } of prepared.files) {
      const kinds = new Set(Array.from(Buffer.from(content).toString().matchAll(REDACTED), ([, kind = ""]) => kind));
      if (found.length === 0) found.push(...Array.from(kinds, (kind) => ({ kind, count: 1 })));
    }
    const idempotencyKey = `${turn.id} ${prepared.digest}`;
    const { message } = await call(scope, shareBundle, {
      params: { name: turn.channel },
      body: prepared,
      idempotencyKey,
    });
    await fanOut(scope.tx, turn.channelId);
    return { text: `[Shared as bundle ${message.id}.]`, sourceIds: [message.id] };
  },

  end_without_reply: async () => failure("Call it alone, once the other tools have answered."),
};

/** Runs the tools as the agent. Their effects and their results commit together, so each happens once. */
export async function useTools(scope: Scope, turn: Turn, uses: ToolUse[]): Promise<void> {
  const content: Block[] = [];
  const sourceIds: string[] = [];
  let characters = JSON.stringify(turn.transcript).length;
  for (const [index, use] of uses.entries()) {
    const result =
      index >= TURN_LIMITS.toolCallsPerAnswer
        ? failure(`Not run: at most ${TURN_LIMITS.toolCallsPerAnswer} tools run at a time.`)
        : characters > TURN_LIMITS.transcriptCharacters && use.name !== "share_bundle"
          ? failure("Not run: this turn has read all that it may. Reply with what you have.")
          : await useTool({ scope, turn }, use);
    characters += result.text.length;
    sourceIds.push(...result.sourceIds);
    content.push({ type: "tool_result", tool_use_id: use.id, content: result.text, is_error: result.failed });
  }
  await extendTranscript(scope.tx, turn, [{ role: "user", content }], sourceIds);
}

async function useTool(scene: Scene, { name, input }: ToolUse): Promise<Result> {
  if (!Object.hasOwn(TOOLS, name))
    return failure(`There is no such tool. There are: ${Object.keys(TOOLS).join(", ")}.`);
  const parsed = TOOLS[name as ToolName].safeParse(input);
  if (!parsed.success) return failure(z.prettifyError(parsed.error));
  try {
    return await HANDLERS[name as ToolName](scene, parsed.data as never);
  } catch (error) {
    if (!(error instanceof ConstellationError)) throw error;
    return failure(error.message);
  }
}

function failure(text: string): Result {
  return { text: JSON.stringify({ error: text }), sourceIds: [], failed: true };
}
