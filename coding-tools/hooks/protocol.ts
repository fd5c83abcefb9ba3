/** The moments of a session at which a hook runs, as `constellation hook EVENT` names them. */
export const HOOK_EVENTS = [
  "session-start",
  "user-prompt-submit",
  "post-tool-use",
  "post-tool-failure",
  "subagent-start",
  "stop",
  "wake",
  "session-end",
] as const;
export type HookEvent = (typeof HOOK_EVENTS)[number];

/** What a hook needs to know, whichever tool runs it. */
export interface HookInput {
  sessionId: string;
  folder?: string;
  /** The session starts again from a summary of itself. */
  isCompacted?: boolean;
  /** What a hook adds now would go to a subagent, or be dropped. */
  isUnheard?: boolean;
  /** The tool call that has ended ran a subagent, of which `subagent-start` told. */
  endsSubagent?: boolean;
  /** A hook has already held back this turn's stop. */
  wasHeldBack?: boolean;
  /** For a tool that only counts the stops that were held back. */
  timesHeldBack?: number;
  /** The turn did not end by itself, so nothing should prolong it. */
  wasCutShort?: boolean;
}

/** One coding tool's hook protocol. `Input` is the part that we use of what it writes to standard input. */
export interface Adapter<Input = object> {
  /** The tool's own name for each event that it has. `wake` runs beside others. */
  events: Partial<Record<HookEvent, string>>;
  /** For an event that is wanted for some tool calls only. */
  matchers?: Partial<Record<HookEvent, string>>;
  /** Gives nothing if another tool is running this tool's hooks. */
  read(input: Input): HookInput | undefined;
  /** The answer that adds `text` to the model's context, and shows the user `warning` if the tool can. */
  inform(text: string, event: HookEvent, warning?: string): object;
  /** The answer that keeps the agent from stopping, and tells it why. */
  holdBack(text: string): object;
  /** The answer when there is nothing to say, if the tool needs one. */
  silence?: object;
}
