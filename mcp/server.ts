import { type CallToolResult, McpServer, type StandardSchemaWithJSON } from "@modelcontextprotocol/server";
import { ConstellationError } from "../domain/errors.js";
import manifest from "../package.json" with { type: "json" };
import { describeFailure } from "../tools/failures.js";
import { TOOLS } from "../tools/index.js";
import type { Context, Tool } from "../tools/tool.js";

// Clients commonly give up on a tool after 60 seconds.
const LONGEST_CALL_MS = 55_000;

// Without these a client takes a tool for destructive, and may refuse to run it unattended.
const WRITING = { destructiveHint: false, openWorldHint: false };

type McpFace = "local" | "remote";

/** Asked for at every call. Its requests must end when `signal` aborts. `meta` is what the client says beside the call. */
export type ContextFor = (signal: AbortSignal, meta: unknown) => Promise<Context>;

export function createMcpServer(face: McpFace, contextFor: ContextFor): McpServer {
  const server = new McpServer(
    { name: "constellation", version: manifest.version },
    { instructions: "Team messages and tasks." },
  );
  for (const tool of TOOLS[face]) {
    const { name, description, readOnly } = tool;
    const annotations = readOnly ? { readOnlyHint: true } : WRITING;
    server.registerTool(name, { description, inputSchema: advertised(tool), annotations }, (input, { mcpReq }) =>
      answer(face, mcpReq.signal, async (signal) => tool.call(input, await contextFor(signal, mcpReq._meta))),
    );
  }
  return server;
}

async function answer(
  face: McpFace,
  cancelled: AbortSignal,
  run: (signal: AbortSignal) => Promise<string>,
): Promise<CallToolResult> {
  const call = new AbortController();
  const late = "The server did not answer in time. If this was a send, read the channel before sending it again.";
  const timer = setTimeout(() => call.abort(new ConstellationError("unavailable", late)), LONGEST_CALL_MS);
  if (cancelled.aborted) call.abort();
  cancelled.addEventListener("abort", () => call.abort());
  try {
    return { content: [{ type: "text", text: await run(call.signal) }] };
  } catch (error) {
    return { isError: true, content: [{ type: "text", text: describeFailure(error as Error, face) }] };
  } finally {
    clearTimeout(timer);
  }
}

/** The tool checks its own input. */
function advertised({ inputSchema }: Tool): StandardSchemaWithJSON {
  const json = (): Tool["inputSchema"] => inputSchema;
  return {
    "~standard": {
      version: 1,
      vendor: "constellation",
      validate: (value) => ({ value }),
      jsonSchema: { input: json, output: json },
    },
  };
}
