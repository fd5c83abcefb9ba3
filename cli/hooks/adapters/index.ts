import type { ToolName } from "../../connect/options.js";
import type { Adapter } from "./adapter.js";
import { claudeCode } from "./claude-code.js";
import { codex } from "./codex.js";
import { cursor } from "./cursor.js";
import { gemini } from "./gemini.js";

export const ADAPTERS: Record<ToolName, Adapter> = { "claude-code": claudeCode, codex, cursor, gemini };
