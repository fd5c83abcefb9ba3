import type { Command } from "commander";
import { type CommonOptions, examples } from "../cli/input/options.js";

export function addMcpCommand(program: Command): void {
  program
    .commandsGroup("Coding agents:")
    .command("mcp")
    .description("serve this agent's tools over MCP, on standard input and output")
    .addHelpText("after", examples("constellation connect codex   # writes the configuration that runs this"))
    .action(async (options: CommonOptions) => (await import("./mcp-host.js")).runMcp(options));
}
