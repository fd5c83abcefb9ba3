import type { Adapter } from "./adapter.js";
import { type ClaudeInput, readClaudeInput } from "./claude-code.js";

export const gemini: Adapter<ClaudeInput> = {
  events: {
    "session-start": "SessionStart",
    "user-prompt-submit": "BeforeAgent",
    "post-tool-use": "AfterTool",
    stop: "AfterAgent",
    "session-end": "SessionEnd",
  },
  read: readClaudeInput,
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
