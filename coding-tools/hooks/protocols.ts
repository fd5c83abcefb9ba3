import { claudeCode } from "../claude-code/hooks.js";
import { codex } from "../codex/hooks.js";
import { cursor } from "../cursor/hooks.js";
import { gemini } from "../gemini/hooks.js";
import type { ToolName } from "../names.js";
import type { Adapter } from "./protocol.js";

export const ADAPTERS: Record<ToolName, Adapter> = { "claude-code": claudeCode, codex, cursor, gemini };
