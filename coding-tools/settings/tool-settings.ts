import type { Approvals } from "./approvals.js";
import type { HooksFile } from "./hook-settings.js";
import type { ServerFile } from "./server-entry.js";

/** How a coding tool is connected. */
export interface ToolSettings {
  title: string;
  /** Where the MCP server, the hooks and the approvals go: in the user's own files, or in those of one checkout. */
  files: (checkout: string | undefined) => { server: ServerFile; hooks: HooksFile; approvals?: Approvals };
  /** What the user has to do before the tool runs new hooks. */
  toActivate: string;
  /** What its model may then do without approval. */
  mayUnasked?: string;
  /** Mail can wake a session that is idle. */
  isWoken?: boolean;
}
