import { type ClaudeInput, claudeCode, readClaudeInput } from "../claude-code/hooks.js";
import type { Adapter } from "../hooks/protocol.js";

// It runs no hook after an MCP call that fails.
const { "post-tool-failure": _, ...events } = claudeCode.events;

/** Claude Code's events and answers. Codex refuses an answer with a field that it does not know. */
export const codex: Adapter<ClaudeInput> = { ...claudeCode, events, read: readClaudeInput };
