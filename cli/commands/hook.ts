import type { Command } from "commander";
import { type CommonOptions, examples } from "../input/options.js";

export function addHookCommand(program: Command): void {
  program
    .command("hook")
    .description("answer one of Claude Code's hooks; `connect claude-code` sets them up")
    .argument("[event]", "session-start, user-prompt-submit, post-tool-use, stop, wake or session-end")
    // A usage error would end with 2, which Claude Code takes for "block the user's prompt".
    .allowUnknownOption()
    .allowExcessArguments()
    .addHelpText("after", examples(`echo '{"session_id": "try"}' | constellation hook session-start`))
    .action(async (event: string | undefined, options: CommonOptions) =>
      (await import("../hooks/run.js")).runHook(event, options),
    );
}
