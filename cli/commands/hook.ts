import type { Command } from "commander";
import { HOOK_EVENTS } from "../../coding-tools/hooks/protocol.js";
import type { HookOptions } from "../hooks/run.js";
import { examples } from "../input/options.js";

export function addHookCommand(program: Command): void {
  program
    .command("hook")
    .description("answer a coding tool's hook; `connect` sets them up")
    .argument("[event]", HOOK_EVENTS.join(", "))
    .option("--tool [name]", "whose protocol to speak: claude-code (the default), codex, cursor or gemini")
    .option("--allow [ids]", "for wake: the ids of others who may wake the session, with commas between")
    .option("--anyone", "for wake: anyone in the workspace may")
    // A usage error would end with 2, which the tools take for "block the user's prompt".
    .allowUnknownOption()
    .allowExcessArguments()
    .addHelpText("after", examples(`echo '{"session_id": "try"}' | constellation hook session-start`))
    .action(async (event: string | undefined, options: HookOptions) =>
      (await import("../hooks/run.js")).runHook(event, options),
    );
}
