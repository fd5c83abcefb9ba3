import type { CommonOptions } from "../input/options.js";

export const TOOL_NAMES = ["claude-code", "codex", "cursor", "gemini"] as const;
export type ToolName = (typeof TOOL_NAMES)[number];

export interface ConnectOptions extends CommonOptions {
  project?: boolean;
  remove?: boolean;
}
