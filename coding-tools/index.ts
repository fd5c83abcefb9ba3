import { claudeCodeSettings } from "./claude-code/settings.js";
import { codexSettings } from "./codex/settings.js";
import { cursorSettings } from "./cursor/settings.js";
import { geminiSettings } from "./gemini/settings.js";
import type { ToolName } from "./names.js";
import type { ToolSettings } from "./settings/tool-settings.js";

export const TOOLS: Record<ToolName, ToolSettings> = {
  "claude-code": claudeCodeSettings,
  codex: codexSettings,
  cursor: cursorSettings,
  gemini: geminiSettings,
};
