import type { Command } from "commander";
import { type CommonOptions, examples } from "../input/options.js";

export function addDemoCommand(program: Command): void {
  program
    .command("demo")
    .description(
      "watch scripted agents do a job in a throw-away workspace and repository, with the server's operator token",
    )
    .option("--remove", "erase the demo's workspace, and show nothing")
    .addHelpText("after", examples("constellation demo", "constellation demo --remove"))
    .action(async (options: CommonOptions & { remove?: boolean }) => {
      const { removeDemo, showDemo } = await import("../demo/index.js");
      await (options.remove ? removeDemo(options) : showDemo(options));
    });
}
