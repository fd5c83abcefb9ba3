import { text } from "node:stream/consumers";
import type { ConstellationClient } from "../../client/client.js";
import type { Digest } from "../../domain/digest/inbox.js";
import { setting } from "../home/folder.js";
import { note, printRaw } from "../output/print.js";
import { agentSession, enterProjectFolder } from "../session/agent-session.js";
import type { Selection } from "../session/session.js";
import type { Hook, HookInput } from "./hook.js";
import { newsAtPrompt, newsAtStart, newsBetweenTools } from "./news.js";
import { SessionState } from "./state.js";
import { reasonToGoOn } from "./stop.js";
import { waitForNews } from "./wake.js";

const NEWS = {
  SessionStart: newsAtStart,
  UserPromptSubmit: newsAtPrompt,
  PostToolUse: newsBetweenTools,
  Stop: reasonToGoOn,
} satisfies Record<string, (hook: Hook) => Promise<Digest | undefined>>;

const EVENTS = ["SessionStart", "UserPromptSubmit", "PostToolUse", "Stop", "SessionEnd", "Wake"] as const;
type HookEvent = (typeof EVENTS)[number];

const WAKE_UP = 2;
const TIME_LIMIT_MS = 850;
// What a hook gets even when starting Node used up its time.
const LEAST_MS = 400;
// Kept back from reading, so that what was read is also shown and confirmed.
const FINISHING_MS = 150;

/** Whatever goes wrong, the agent goes on: only a mistyped event ends with an error, and that one does not block. */
export async function runHook(typedEvent: string | undefined, selection: Selection): Promise<never> {
  const event = EVENTS.find((name) => name.toLowerCase() === typedEvent?.toLowerCase().replace(/[-_\s]/g, ""));
  if (!event) {
    note("error: Name the event: session-start, user-prompt-submit, post-tool-use, stop, wake or session-end.");
    process.exit(1);
  }
  try {
    // Under `watch --exec` the command is given one thread, and only from those allowed to trigger it.
    if (setting("CONSTELLATION_THREAD") === undefined) {
      if (event === "Wake") await wake(selection);
      else await answerInTime(event, selection);
    }
  } catch (error) {
    note(`Constellation: ${error instanceof Error ? error.message : error}`);
  }
  process.exit(0);
}

async function answerInTime(event: Exclude<HookEvent, "Wake">, selection: Selection): Promise<void> {
  const limit = Number(setting("CONSTELLATION_HOOK_TIMEOUT_MS")) || TIME_LIMIT_MS;
  const ms = Math.max(LEAST_MS, limit - performance.now());
  const halfTime = performance.now() + ms / 2;
  const reading = new AbortController();
  setTimeout(() => reading.abort(new Error("The server did not answer in time.")), ms - FINISHING_MS);
  const giveUp = (): void => {
    // Once an entry is noted as shown, it has to be printed.
    if (state?.isChanging) setTimeout(giveUp, 10);
    else process.exit(0);
  };
  let state: SessionState | undefined;
  setTimeout(giveUp, ms);

  const input = await readInput();
  const { client, token } = await agentSession(selection, reading.signal);
  state = new SessionState(input.session_id ?? "", token);
  if (event === "SessionEnd") return state.forget();
  const isLate = (): boolean => performance.now() > halfTime;
  const news = await NEWS[event]({ input, state, isLate, client: client.with({ retries: 0, signal: reading.signal }) });
  if (!news) return;
  const output =
    event === "Stop"
      ? { decision: "block", reason: news.text }
      : { hookSpecificOutput: { hookEventName: event, additionalContext: news.text } };
  await printRaw(`${JSON.stringify(output)}\n`);
  await confirm(client, news);
}

async function wake(selection: Selection): Promise<void> {
  // `claude -p` has no idle time, and some versions wait there for a background hook to end.
  if (setting("CLAUDE_CODE_ENTRYPOINT")?.startsWith("sdk")) return;
  const input = await readInput();
  const open = (): ReturnType<typeof agentSession> => agentSession(selection);
  const token = setting("CONSTELLATION_TOKEN") ?? (await open()).token;
  const news = await waitForNews(new SessionState(input.session_id ?? "", token), open);
  if (!news) return;
  await new Promise((resolve) => process.stderr.write(`${news.text}\n`, resolve));
  setTimeout(() => process.exit(WAKE_UP), 2000);
  await open()
    .then(({ client }) => confirm(client, news))
    .catch(() => undefined);
  process.exit(WAKE_UP);
}

async function readInput(): Promise<HookInput> {
  const json = process.stdin.isTTY ? "" : (await text(process.stdin)).trim();
  const input: HookInput = json === "" ? {} : JSON.parse(json);
  // Cursor has another protocol: it might wait for the wake hook, and drop what the others note as shown.
  if (input.cursor_version !== undefined) process.exit(0);
  enterProjectFolder(input.cwd);
  return input;
}

async function confirm(client: ConstellationClient, { shown }: Digest): Promise<void> {
  if (shown.length > 0) await client.with({ retries: 0 }).confirm(shown.map(({ id }) => id));
}
