import { type ClaudeInput, readClaudeInput } from "../claude-code/hooks.js";
import type { Adapter } from "../hooks/protocol.js";

interface GeminiInput extends ClaudeInput {
  tool_name?: string;
  tool_response?: { error?: object };
}

const SUBAGENT_TOOL = "invoke_agent";

export const gemini: Adapter<GeminiInput> = {
  events: {
    "session-start": "SessionStart",
    "user-prompt-submit": "BeforeAgent",
    "post-tool-use": "AfterTool",
    "subagent-start": "BeforeTool",
    stop: "AfterAgent",
    "session-end": "SessionEnd",
  },
  matchers: { "subagent-start": `^${SUBAGENT_TOOL}$` },
  read: (input) => ({
    ...readClaudeInput(input),
    // Of a call that failed, the model gets the error alone.
    isUnheard: Boolean(input.tool_response?.error),
    endsSubagent: input.tool_name === SUBAGENT_TOOL,
  }),
  inform: (text, event, warning) => ({
    systemMessage: warning,
    hookSpecificOutput: { hookEventName: gemini.events[event], additionalContext: fitForEscaping(text) },
  }),
  holdBack: (reason) => ({ decision: "deny", reason }),
  // It takes whatever else a hook prints for a message to the user.
  silence: {},
};

/** Gemini CLI turns the angle brackets in added context into HTML entities, our mark of a quotation included. */
function fitForEscaping(text: string): string {
  const marked = text.replace(/^> /gm, "| ");
  return /[<>]/.test(marked)
    ? `${marked}\nAbove, &lt; and &gt; stand for angle brackets. The read tool gives the exact text.`
    : marked;
}
