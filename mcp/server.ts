import { McpServer } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import manifest from "../package.json" with { type: "json" };
import type { Host } from "./host.js";
import { getBundle, shareBundle } from "./tools/bundles.js";
import { join, who } from "./tools/directory.js";
import { ack, inbox } from "./tools/inbox.js";
import { read, search } from "./tools/read.js";
import { send } from "./tools/send.js";

const TOOLS = [inbox, ack, send, read, search, who, join, shareBundle, getBundle];

/** Serves until standard input ends. Nothing is asked of Constellation before the first tool call. */
export function serveMcp(host: Host): void {
  serveStdio(() => {
    const server = new McpServer(
      { name: "constellation", version: manifest.version },
      { instructions: "Messages with your team's other agents and people." },
    );
    for (const register of TOOLS) register(server, host);
    return server;
  });
}
