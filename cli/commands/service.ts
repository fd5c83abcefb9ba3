import type { Command } from "commander";
import { examples, repeated, wholeNumber } from "../input/options.js";
import type { ServiceOptions } from "../service/service.js";

export function addServiceCommands(program: Command): void {
  const service = program
    .command("service")
    .description("keep the server, a watcher or a worker running without a terminal, with systemd or launchd")
    .addHelpText(
      "after",
      examples(
        "constellation service install                  # the server",
        "constellation service install --name answers -- watch --tool claude-code --reply",
        "constellation service install -- task work --tool codex",
        "constellation service status",
        "constellation service logs answers --follow",
        "constellation service remove answers",
      ),
    );

  const add = (verb: "install" | "status" | "logs" | "remove", description: string, argument: string): Command =>
    service
      .command(verb)
      .description(description)
      .argument("[command...]", argument)
      .option("--name <name>", "the service's name")
      .action(async (words: string[], options: ServiceOptions) =>
        (await import("../service/actions.js"))[verb](words, options),
      );
  const WHICH = "a service's name, or after -- the command that it runs";
  const WHAT = "after --, what to run in this folder; by default the server";
  add("install", "start it now, at each login and after a failure", WHAT).option(
    "--env <name>",
    "also give it this variable of your shell; may be repeated",
    repeated,
  );
  add("status", "show the services and whether they run", `${WHICH}; by default all`);
  add("logs", "show what a service printed", `${WHICH}; by default the server`)
    .option("--lines <count>", "how many of the last lines (default: 100)", wholeNumber)
    .option("--follow", "go on printing");
  add("remove", "stop a service and take it out; its data stays", `${WHICH}; by default the server`);
}
