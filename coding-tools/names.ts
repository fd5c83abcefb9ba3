export const TOOL_NAMES = ["claude-code", "codex", "cursor", "gemini"] as const;
export type ToolName = (typeof TOOL_NAMES)[number];
