import { collectFromProject, saveApart } from "../cli/bundles/project-files.js";
import { agentSession, enterProjectFolder, exitWithParent } from "../cli/session/agent-session.js";
import type { Selection } from "../cli/session/session.js";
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
