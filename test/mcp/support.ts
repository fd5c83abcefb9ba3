import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { Client as OlderClient } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport as OlderTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { StreamableHTTPClientTransport as OlderHttpTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { onTestFinished } from "vitest";
import { CLI, temporaryFolder } from "../support/cli.js";
import type { Someone } from "../support/server.js";

export interface Launch {
  command?: string;
  args?: string[];
  env?: Record<string, string>;
  cwd?: string;
}

const INFO = { name: "test", version: "1" };

export const SDKS = {
  "2.x": () => [new Client(INFO), StdioClientTransport],
  "2.x, newest protocol": () => [new Client(INFO, { versionNegotiation: { mode: "auto" } }), StdioClientTransport],
  "1.x": () => [new OlderClient(INFO), OlderTransport],
};

export function envOf(agent: Someone) {
  return { CONSTELLATION_URL: agent.url, CONSTELLATION_TOKEN: agent.token };
}

/** The built CLI's MCP server behind an official client. It is closed with the test. */
export async function startMcp({ env, ...launch }: Launch, sdk: keyof typeof SDKS = "2.x") {
  const [client, Transport] = SDKS[sdk]() as [Client, typeof StdioClientTransport];
  const cwd = launch.cwd ?? temporaryFolder();
  const defaults = { command: process.execPath, args: [CLI, "mcp"], cwd };
  await client.connect(new Transport({ ...defaults, ...launch, env: { HOME: temporaryFolder(), ...env } }));
  return { cwd, ...using(client) };
}

/** The server's `/mcp` behind an official client. */
export async function connectOverHttp(
  { url, token }: Pick<Someone, "url" | "token">,
  sdk: keyof typeof SDKS = "2.x",
  send: typeof fetch = fetch,
) {
  const [client] = SDKS[sdk]() as [Client];
  const Transport = (
    sdk === "1.x" ? OlderHttpTransport : StreamableHTTPClientTransport
  ) as typeof StreamableHTTPClientTransport;
  const requestInit = { headers: { authorization: `Bearer ${token}` } };
  await client.connect(new Transport(new URL("/mcp", url), { requestInit, fetch: send }));
  return using(client);
}

function using(client: Client) {
  onTestFinished(() => client.close());
  const run = async (failing: boolean, name: string, args = {}) => {
    const { content, isError = false } = await client.callTool({ name, arguments: args });
    const { text } = content[0] as { text: string };
    if (isError !== failing) throw new Error(`${name} ${failing ? "did not fail" : "failed"}: ${text}`);
    return text;
  };
  return { client, call: run.bind(null, false), refusal: run.bind(null, true) };
}
