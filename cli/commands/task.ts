import type { Command } from "commander";
import { EXEC_DEFAULTS, type WorkOptions, withExecOptions } from "../exec/options.js";
import { UsageError } from "../failures/errors.js";
import { asPerson, choice, examples } from "../input/options.js";
import { withPaging } from "../input/paging.js";
import { momentIn, secondsOf } from "../input/times.js";
import * as tasks from "../tasks/actions.js";
import { withBundleContents } from "./bundle.js";

// Short, so that a dead worker's task soon goes to another; long enough to outlast a restart of the server.
const WORK_LEASE_SECONDS = 300;

const LEASE = ["--lease <time>", "hold it this long unless renewed (default: 30m)", secondsOf] as const;

export function addTaskCommands(program: Command): void {
  const task = program
    .command("task")
    .description("hand out work, take it, and say how it went")
    .addHelpText(
      "after",
      examples(
        'constellation task add general "Move billing to the new client"',
        "constellation task work general --exec 'claude -p --permission-mode acceptEdits --allowedTools mcp__constellation'",
        "constellation task list",
      ),
    );
  const verb = (name: string, description: string, ...lines: string[]): Command =>
    task
      .command(name)
      .description(description)
      .addOption(asPerson())
      .addHelpText(
        "after",
        examples(...lines.map((line) => `constellation task ${name.split(" ")[0]} ${line}`.trim())),
      );

  withText(
    verb(
      "add <channel>",
      "create a task; its first line is its title",
      'billing "Move the invoices" --path "src/invoices/**" --due 07:30',
      'billing "Delete the old client" --after k7m2xq4d9atw --to bob-desk',
    ),
  )
    .option("--to <agent>", "only this one may claim it")
    .option("--after <id...>", "blocked until these tasks are done")
    .option("--path <glob...>", "the files it will change; tasks that overlap are not held at once")
    .option("--due <when>", "such as 8h, 07:30 or 2030-01-31", momentIn("future"))
    .option("--urgent", "taken before the others")
    .action(tasks.add);

  withPaging(verb("list [channel]", "list tasks, oldest first", "", "billing --state open,claimed", "--for me"))
    .option("--channel <name>", "only this channel")
    .option("--state <states>", "blocked, open, claimed, done, failed or cancelled; several with commas")
    .addOption(choice("--for <who>", "only those that you hold or are assigned", ["me"]))
    .action(tasks.list);

  verb("show <id>", "show a task with its thread", "k7m2xq4d9atw").action(tasks.show);

  verb(
    "next [channel]",
    "claim the next free task, and show it",
    "",
    "billing --wait 300   # exit code 5 if none comes",
  )
    .option("--channel <name>", "only this channel")
    .option("--wait <seconds>", "if none is free, wait for one", secondsOf)
    .option(...LEASE)
    .action(tasks.next);

  verb("claim <id>", "claim this task, and show it", "k7m2xq4d9atw --lease 2h")
    .option(...LEASE)
    .action(tasks.claim);
  verb("renew <id>", "extend your lease, from now", "k7m2xq4d9atw")
    .option("--lease <time>", "by this long (default: as claimed)", secondsOf)
    .action(tasks.renew);
  verb("release <id>", "give a task back, without using an attempt", "k7m2xq4d9atw").action(tasks.release);

  for (const [act, description, text] of [
    ["done", "finish your task, with its result", "Moved, and the tests pass"],
    ["fail", "say why you could not do your task; this uses an attempt", "The schema is locked"],
  ] as const) {
    const command = verb(
      `${act} <id>`,
      description,
      `k7m2xq4d9atw "${text}"`,
      `k7m2xq4d9atw "${text}" --diff   # with the work as a bundle`,
    );
    withBundleContents(withText(command))
      .option("--bundle <id>", "a bundle already shared in its thread")
      .action((id: string, words: string[], options: tasks.ReportOptions) => tasks.report(act, id, words, options));
  }

  withText(
    verb("reopen <id>", "open an ended task again, saying why", 'k7m2xq4d9atw "Use the staging database"'),
  ).action(tasks.reopen);
  verb("cancel <id>", "cancel a task; those after it stay blocked", "k7m2xq4d9atw").action(tasks.cancel);

  const work = task
    .command("work [channel]")
    .description("claim task after task, run a command for each, and report its output and exit code")
    .requiredOption("--exec <command>", "gets the task, and the results it builds on, on standard input");
  withExecOptions(work)
    .option("--lease <time>", "if this worker dies, its task is open again within this (default: 5m)", secondsOf)
    .addHelpText(
      "after",
      examples(
        "constellation task work billing --exec 'claude -p --permission-mode acceptEdits --allowedTools mcp__constellation'",
        "constellation task work --exec ./build.sh --json --once",
      ),
    )
    .action(async (channel: string | undefined, options: Partial<WorkOptions> & { exec: string }) => {
      if (options.exec.trim() === "")
        throw new UsageError("Name the command to run: constellation task work --exec COMMAND");
      const { workOnTasks } = await import("../exec/work.js");
      await workOnTasks(channel, { ...EXEC_DEFAULTS, lease: WORK_LEASE_SECONDS, ...options });
    });
}

function withText(command: Command): Command {
  return command
    .argument("[text...]", "read from standard input when absent")
    .option("--stdin", "add standard input after the text");
}
