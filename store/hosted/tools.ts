import { isUtf8 } from "node:buffer";
import { sql } from "drizzle-orm";
import { z } from "zod";
import { prepareBundle } from "../../domain/bundles.js";
import { ConstellationError } from "../../domain/errors.js";
import { TURN_LIMITS } from "../../domain/hosted/limits.js";
import { type Quoted, quoteFile, quoteManifest, quoteMatches, quotePage } from "../../domain/hosted/quoting.js";
import { TOOLS, type ToolInput, type ToolName } from "../../domain/hosted/tools.js";
import type { Block, ToolUse } from "../../domain/hosted/transcript.js";
import { readBundleFile, readManifest, shareBundle } from "../bundles.js";
import type { Tx } from "../database.js";
import { fanOut } from "../fan-out.js";
import { accessMessage, readThread } from "../messages.js";
import { searchMessages } from "../search.js";
import { extendTranscript, type Turn } from "./transcripts.js";

interface Scene {
  tx: Tx;
  turn: Turn;
  sendRate: number;
}

type Result = Quoted & { failed?: true };

const REDACTED = /\[redacted:([a-z-]+)\]/g;

const HANDLERS: { [Name in ToolName]: (scene: Scene, input: ToolInput<Name>) => Promise<Result> } = {
  async read_thread({ tx, turn }, { id, after, offset }) {
    const { threadId } = id ? await accessMessage(tx, id) : turn;
    const { items, next } = await readThread(tx, threadId, { cursor: after, limit: TURN_LIMITS.threadMessages });
    return quotePage(items, next !== null, offset);
  },

  async search({ tx }, { query, ...filters }) {
    const { items, next } = await searchMessages(tx, { q: query, ...filters, limit: TURN_LIMITS.searchResults });
    return quoteMatches(items, next !== null);
  },

  read_bundle: async ({ tx }, { id }) => quoteManifest(await readManifest(tx, id)),

  async read_bundle_file({ tx }, { id, path: wanted, offset }) {
    const manifest = await readManifest(tx, id);
    const { path, content } = await readBundleFile(tx, id, wanted);
    if (!isUtf8(content)) return failure(`The file is not UTF-8 text. It has ${content.length} bytes.`);
    return quoteFile(manifest, path, content.toString(), offset);
  },

  async share_bundle({ tx, turn, sendRate }, input) {
    const prepared = prepareBundle(input);
    // The model's answer was redacted before it was stored, so only the marks are left to find.
    for (const { content, found } of prepared.files) {
      const kinds = new Set(Array.from(Buffer.from(content).toString().matchAll(REDACTED), ([, kind = ""]) => kind));
      if (found.length === 0) found.push(...Array.from(kinds, (kind) => ({ kind, count: 1 })));
    }
    const share = { channel: turn.channel, prepared, idempotencyKey: `${turn.id} ${prepared.digest}` };
    const sent = await shareBundle(tx, turn.agent, share, sendRate);
    if ("refused" in sent) return failure(sent.refused.message);
    await fanOut(tx, turn.channelId);
    return { text: `[Shared as bundle ${sent.receipt.bundle.id}.]`, sourceIds: [sent.receipt.message.id] };
  },

  end_without_reply: async () => failure("Call it alone, once the other tools have answered."),
};

/** Runs the tools as the agent. Their effects and their results commit together, so each happens once. */
export async function useTools(tx: Tx, turn: Turn, uses: ToolUse[], sendRate: number): Promise<void> {
  const content: Block[] = [];
  const sourceIds: string[] = [];
  let characters = JSON.stringify(turn.transcript).length;
  for (const [index, use] of uses.entries()) {
    const result =
      index >= TURN_LIMITS.toolCallsPerAnswer
        ? failure(`Not run: at most ${TURN_LIMITS.toolCallsPerAnswer} tools run at a time.`)
        : characters > TURN_LIMITS.transcriptCharacters && use.name !== "share_bundle"
          ? failure("Not run: this turn has read all that it may. Reply with what you have.")
          : await useTool({ tx, turn, sendRate }, use);
    characters += result.text.length;
    sourceIds.push(...result.sourceIds);
    content.push({ type: "tool_result", tool_use_id: use.id, content: result.text, is_error: result.failed });
  }
  await extendTranscript(tx, turn, [{ role: "user", content }], sourceIds);
}

async function useTool(scene: Scene, { name, input }: ToolUse): Promise<Result> {
  if (!Object.hasOwn(TOOLS, name))
    return failure(`There is no such tool. There are: ${Object.keys(TOOLS).join(", ")}.`);
  const parsed = TOOLS[name as ToolName].safeParse(input);
  if (!parsed.success) return failure(z.prettifyError(parsed.error));
  await scene.tx.rows(sql`savepoint tool`);
  try {
    return await HANDLERS[name as ToolName](scene, parsed.data as never);
  } catch (error) {
    if (!(error instanceof ConstellationError)) throw error;
    await scene.tx.rows(sql`rollback to savepoint tool`);
    return failure(error.message);
  }
}

function failure(text: string): Result {
  return { text: JSON.stringify({ error: text }), sourceIds: [], failed: true };
}
