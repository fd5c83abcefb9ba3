import type { Adapter } from "./adapter.js";
import { type ClaudeInput, claudeCode, readClaudeInput } from "./claude-code.js";

/** Claude Code's events and answers. Codex refuses an answer with a field that it does not know. */
export const codex: Adapter<ClaudeInput> = { ...claudeCode, read: readClaudeInput };
