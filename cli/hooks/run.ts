import { text } from "node:stream/consumers";
import type { ConstellationClient } from "../../client/client.js";
import { noteFiring } from "../../coding-tools/hooks/fired.js";
import type { Hook } from "../../coding-tools/hooks/hook.js";
import { renewLeases } from "../../coding-tools/hooks/leases.js";
import { newsAtPrompt, newsAtStart, newsBetweenTools } from "../../coding-tools/hooks/news.js";
import { HOOK_EVENTS, type HookEvent, type HookInput } from "../../coding-tools/hooks/protocol.js";
import { ADAPTERS } from "../../coding-tools/hooks/protocols.js";
import { noteForOthers, withMissed, withSharingNotice } from "../../coding-tools/hooks/sharing.js";
import { SessionState } from "../../coding-tools/hooks/state.js";
import { reasonToGoOn } from "../../coding-tools/hooks/stop.js";
import { allowingForSubagents, noteSubagentStart } from "../../coding-tools/hooks/subagents.js";
import { waitForNews } from "../../coding-tools/hooks/wake.js";
import type { Wakers } from "../../coding-tools/hooks/wakers.js";
import { TOOL_NAMES, type ToolName } from "../../coding-tools/names.js";
import type { Digest } from "../../domain/digest/inbox.js";
import { setting } from "../../home/folder.js";
import { trustReader } from "../../runner/trust.js";
import { note, printRaw } from "../output/print.js";
import { agentSession, enterProjectFolder, exitWithParent } from "../session/agent-session.js";
import type { Selection } from "../session/session.js";

export interface HookOptions extends Selection {
  /** True if the name was left out. */
  tool?: string | true;
  /** Ids, with commas between. */
  allow?: string | true;
  anyone?: boolean;
}

const NEWS = {
  "session-start": (hook) => withMissed(hook, newsAtStart),
  "user-prompt-submit": (hook) => withMissed(hook, newsAtPrompt),
  "post-tool-use": (hook) => withMissed(hook, newsBetweenTools),
  "post-tool-failure": (hook) => withMissed(hook, newsBetweenTools),
  stop: reasonToGoOn,
} satisfies Partial<Record<HookEvent, (hook: Hook) => Promise<Digest | undefined>>>;

const WAKE_UP = 2;
const TIME_LIMIT_MS = 850;
// What a hook gets even when starting Node used up its time.
const LEAST_MS = 400;
// Kept back from reading, so that what was read is also shown and confirmed.
const FINISHING_MS = 150;
const TOO_SLOW = "The server did not answer in time.";

/** Whatever goes wrong, the agent goes on: only a mistyped command ends with an error, and that one does not block. */
export function runHook(typedEvent: string | undefined, options: HookOptions): Promise<never> {
  const tool = choose(TOOL_NAMES, String(options.tool ?? "claude-code"), "tool");
  return new HookRun(tool, choose(HOOK_EVENTS, typedEvent ?? "", "event"), options).run();
}

function choose<Name extends string>(names: readonly Name[], typed: string, what: string): Name {
  const plain = (name: string): string => name.toLowerCase().replace(/[-_\s]/g, "");
  const chosen = names.find((name) => plain(name) === plain(typed));
  if (chosen) return chosen;
  note(`error: Name the ${what}: ${names.join(", ")}.`);
  process.exit(1);
}

/** This process's one hook, from reading its input to its exit. */
class HookRun {
  /** A tool names the event in the input. A person who tries a hook by hand does not. */
  private isFromTool = false;
  private hasAnswered = false;
  private given = "";

  constructor(
    private readonly tool: ToolName,
    private readonly event: HookEvent,
    private readonly options: HookOptions,
  ) {}

  async run(): Promise<never> {
    try {
      // Under `watch --exec` or `task work` the command is given one thread, and only from those allowed to trigger it.
      if (setting("CONSTELLATION_THREAD") === undefined) {
        await (this.event === "wake" ? this.wake() : this.answerInTime(this.event));
      }
    } catch (error) {
      return this.end(error instanceof Error ? error.message : String(error));
    }
    return this.end();
  }

  private async answerInTime(event: Exclude<HookEvent, "wake">): Promise<void> {
    const limit = Number(setting("CONSTELLATION_HOOK_TIMEOUT_MS")) || TIME_LIMIT_MS;
    const ms = Math.max(LEAST_MS, limit - performance.now());
    const halfTime = performance.now() + ms / 2;
    const reading = new AbortController();
    setTimeout(() => reading.abort(new Error(TOO_SLOW)), ms - FINISHING_MS);
    const giveUp = (): void => {
      // Once an entry is noted as shown, it has to be printed.
      if (state?.isChanging) setTimeout(giveUp, 10);
      else void this.end(this.hasAnswered ? "" : TOO_SLOW);
    };
    let state: SessionState | undefined;
    setTimeout(giveUp, ms);

    const stated = await this.readInput();
    if (!stated) return;
    const { client, token } = await agentSession(this.options, reading.signal);
    state = SessionState.of(stated.sessionId, token);
    if (event === "session-end") return state.forget();
    state.markRunning();
    if (event === "subagent-start") return noteSubagentStart(state);
    const input = await allowingForSubagents(state, event, stated);
    const isLate = (): boolean => performance.now() > halfTime;
    const hurried = client.with({ retries: 0, signal: reading.signal });
    const hook = { input, given: this.given, state, isLate, client: hurried };
    const renewing = renewLeases(hook).catch(() => undefined);
    await Promise.all([renewing, this.tell(client, hook, event)]);
  }

  private async tell(client: ConstellationClient, hook: Hook, event: keyof typeof NEWS): Promise<void> {
    const { state } = hook;
    const found = await NEWS[event](hook);
    const news = await withSharingNotice(state, found, event === "session-start");
    if (!news) return;
    const adapter = ADAPTERS[this.tool];
    await this.answer(event === "stop" ? adapter.holdBack(news.text) : adapter.inform(news.text, event, news.warning));
    await Promise.all([confirm(client, news), noteForOthers(state, news)]);
  }

  private async wake(): Promise<void> {
    // `claude -p` has no idle time, and some versions wait there for a background hook to end.
    if (this.tool !== "claude-code" || setting("CLAUDE_CODE_ENTRYPOINT")?.startsWith("sdk")) return;
    const input = await this.readInput();
    if (!input) return;
    const open = (): ReturnType<typeof agentSession> => agentSession(this.options);
    const token = setting("CONSTELLATION_TOKEN") ?? (await open()).token;
    const state = SessionState.of(input.sessionId, token);
    exitWithParent();
    const { allow, anyone } = this.options;
    const allowIds = typeof allow === "string" ? allow.split(",") : [];
    const wakers: Wakers = {
      ids: anyone ? undefined : allowIds,
      read: (client) => trustReader(client, { allowIds })(),
    };
    const news = await withSharingNotice(state, await waitForNews(state, open, wakers, () => process.exit(0)), false);
    if (!news) return;
    await new Promise((resolve) => process.stderr.write(`${news.text}\n`, resolve));
    setTimeout(() => process.exit(WAKE_UP), 2000);
    await open()
      .then(({ client }) => Promise.all([confirm(client, news), noteForOthers(state, news)]))
      .catch(() => undefined);
    process.exit(WAKE_UP);
  }

  private async readInput(): Promise<HookInput | undefined> {
    this.given = process.stdin.isTTY ? "" : (await text(process.stdin)).trim();
    const raw: { hook_event_name?: string } = this.given === "" ? {} : JSON.parse(this.given);
    const input = ADAPTERS[this.tool].read(raw);
    if (!input) return undefined;
    this.isFromTool = raw.hook_event_name !== undefined && this.event !== "wake";
    enterProjectFolder(input.folder);
    return input;
  }

  /** A tool reads one answer only. */
  private async answer(output: object | undefined): Promise<void> {
    if (this.hasAnswered || !output) return;
    this.hasAnswered = true;
    await printRaw(`${JSON.stringify(output)}\n`);
  }

  private async end(failure = ""): Promise<never> {
    try {
      if (failure) note(`Constellation: ${failure}`);
      await this.answer(ADAPTERS[this.tool].silence);
      if (this.isFromTool) noteFiring(this.tool, this.event, failure);
    } catch {
      // The tool is gone, or the home folder cannot be written, which `doctor` reports.
    }
    process.exit(0);
  }
}

async function confirm(client: ConstellationClient, { shown }: Digest): Promise<void> {
  if (shown.length > 0) await client.with({ retries: 0 }).confirm(shown.map(({ id }) => id));
}
