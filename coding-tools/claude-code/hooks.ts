import { setting } from "../../home/folder.js";
import type { Adapter, HookInput } from "../hooks/protocol.js";

/** Codex and Gemini CLI took this shape over. */
export interface ClaudeInput {
  session_id?: string;
  cwd?: string;
  source?: string;
  agent_id?: string;
  stop_hook_active?: boolean;
}

/** Fields by which Cursor and Copilot give themselves away. */
interface ForeignInput {
  cursor_version?: string;
  timestamp?: unknown;
}

export function readClaudeInput(input: ClaudeInput): HookInput {
  return {
    sessionId: input.session_id ?? "",
    folder: input.cwd,
    isCompacted: input.source === "compact",
    isUnheard: Boolean(input.agent_id),
    wasHeldBack: input.stop_hook_active,
  };
}

export const claudeCode: Adapter<ClaudeInput & ForeignInput> = {
  events: {
    "session-start": "SessionStart",
    "user-prompt-submit": "UserPromptSubmit",
    "post-tool-use": "PostToolUse",
    "post-tool-failure": "PostToolUseFailure",
    stop: "Stop",
    "session-end": "SessionEnd",
  },
  read(input) {
    // Others run the hooks in Claude Code's settings too. They would wait for `wake`, and drop what is noted as shown.
    const looksForeign = input.cursor_version !== undefined || input.timestamp !== undefined;
    const isOwnSession = input.session_id !== undefined && input.session_id === setting("CLAUDE_CODE_SESSION_ID");
    return looksForeign && !isOwnSession ? undefined : readClaudeInput(input);
  },
  inform: (text, event, warning) => ({
    systemMessage: warning,
    hookSpecificOutput: { hookEventName: claudeCode.events[event], additionalContext: text },
  }),
  holdBack: (reason) => ({ decision: "block", reason }),
};
