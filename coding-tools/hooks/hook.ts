import type { ConstellationClient } from "../../client/client.js";
import type { Digest } from "../../domain/digest/inbox.js";
import type { HookInput } from "./protocol.js";
import type { SessionState } from "./state.js";

export interface Hook {
  input: HookInput;
  /** The input as the tool wrote it, which after a tool call holds that call and its result. */
  given: string;
  client: ConstellationClient;
  state: SessionState;
  /** True once the hook should make do with the pages it has. */
  isLate: () => boolean;
}

export interface News extends Digest {
  /** For the user rather than the model. */
  warning?: string;
}

/**
 * Claude Code and Cursor move added context past 10,000 characters to a file, and Codex cuts it at 2,500 tokens, which
 * it counts as four bytes each. This leaves room for our own lines.
 */
export const CONTEXT_BYTES = 8500;
