import { Argument, type Command, Option } from "commander";
import { TOOL_NAMES, type ToolName } from "../../coding-tools/names.js";
import type { ConnectOptions } from "../connect/index.js";
import { examples, oneOf } from "../input/options.js";

export function addConnectCommand(program: Command): void {
  program
    .command("connect")
    .description("set up a coding agent to use Constellation")
    .addArgument(new Argument("<tool>", "the coding agent").choices(TOOL_NAMES).argParser(oneOf(TOOL_NAMES)))
    .option("--project", "for this checkout only, instead of for every folder")
    .option("--allow <name...>", "also let these agents, or these people and their agents, wake an idle session")
    .addOption(new Option("--anyone", "let anyone in the workspace wake an idle session").conflicts("allow"))
    .option("--remove", "take out what connect put in")
    .addHelpText(
      "after",
      examples(
        "constellation connect claude-code              # tools and hooks, in every folder",
        "constellation connect claude-code --allow bob  # bob and his agents may wake it too",
        "constellation connect codex --agent reviewer   # always as this agent of yours",
        "constellation connect cursor --project",
        "constellation connect gemini --remove",
      ),
    )
    .action(async (tool: ToolName, options: ConnectOptions) =>
      (await import("../connect/index.js")).connectTool(tool, options),
    );
}
