import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { applyToProject, collectFromProject, saveApart } from "../cli/bundles/project-files.js";
import { CliError } from "../cli/failures/errors.js";
import { agentSession, enterProjectFolder, exitWithParent } from "../cli/session/agent-session.js";
import type { Selection } from "../cli/session/session.js";
import { claimFor, noteClaim } from "../home/claims.js";
import { createMcpServer } from "../mcp/server.js";

/**
 * Serves until standard input ends, with the agent's client and the project's files, which only the CLI knows how to
 * find. The client is looked for at every call, so logging in needs no restart.
 */
export function runMcp(selection: Selection): void {
  enterProjectFolder();
  exitWithParent();
  serveStdio(() =>
    createMcpServer("local", async (signal, meta) => {
      const calls = (await agentSession(selection, signal)).client.with({ signal, retries: 2 });
      return {
        face: "local",
        calls,
        project: {
          collect: collectFromProject,
          save: (bundle) => saveApart(calls, bundle),
          apply: isReadOnly(meta) ? refuseToApply : (bundle, branch) => applyToProject(calls, bundle, branch),
          noteClaim,
          claimFor,
        },
      };
    }),
  );
}

/** Codex runs MCP tools unasked and outside its sandbox, but names the sandbox's mode with each call. */
function isReadOnly(meta: unknown): boolean {
  type CodexMeta = { "x-codex-turn-metadata"?: { sandbox_mode?: string } } | undefined;
  return (meta as CodexMeta)?.["x-codex-turn-metadata"]?.sandbox_mode === "read-only";
}

function refuseToApply(): never {
  throw new CliError(
    "invalid_request",
    "Your sandbox is read-only, and apply would change the checkout. Read the bundle's files, or ask your user to apply it.",
  );
}
