import { agentSession, enterProjectFolder, exitWithParent } from "../cli/agent-session.js";
import { collectFromProject, saveApart } from "../cli/project-files.js";
import type { Selection } from "../cli/session.js";
import { serveMcp } from "../mcp/server.js";

/** Gives the MCP server the agent's client and the project's files, which only the CLI knows how to find. */
export function runMcp(selection: Selection): void {
  enterProjectFolder();
  exitWithParent();
  serveMcp({
    client: async (signal) => (await agentSession(selection, signal)).client,
    collect: collectFromProject,
    save: saveApart,
  });
}
