import type { ConstellationClient } from "../../client/client.js";
import type { SessionState } from "./state.js";

/** The fields we use of what Claude Code writes to a hook's standard input. */
export interface HookInput {
  session_id?: string;
  cwd?: string;
  /** Why a session started. */
  source?: string;
  /** Set inside a subagent. */
  agent_id?: string;
  stop_hook_active?: boolean;
  /** Set by Cursor, which also runs the hooks in Claude Code's settings. */
  cursor_version?: string;
}

export interface Hook {
  input: HookInput;
  client: ConstellationClient;
  state: SessionState;
  /** True once the hook should make do with the pages it has. */
  isLate: () => boolean;
}

/** Claude Code moves added context past 10,000 characters to a file. This leaves room for our own lines. */
export const CONTEXT_BUDGET = 9000;
