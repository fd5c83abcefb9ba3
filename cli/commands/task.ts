import type { Command } from "commander";
import { TASK_STATES } from "../../domain/tasks/states.js";
import { EXEC_DEFAULTS, type WorkOptions, withExecOptions } from "../exec/options.js";
import { withProgramOptions } from "../exec/program-options.js";
import { asPerson, choice, examples } from "../input/options.js";
import { withPaging } from "../input/paging.js";
import { momentIn, secondsOf } from "../input/times.js";
import * as tasks from "../tasks/actions.js";
import * as changes from "../tasks/changes.js";
import { showLogs } from "../tasks/logs.js";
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
        "constellation task work general --tool claude-code",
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
      "add [channel]",
      "create a task; its first line is its title",
      'billing "Move the invoices" --path "src/invoices/**" --due 07:30',
      'billing "Delete the old client" --after k7m2xq4d9atw --to bob-desk',
      'billing "Drop the old table" --needs-approval',
      "billing --plan plan.md",
      '--job p4c8rw2n6h1e "Update the README too"',
    ),
  )
    .option("--to <agent>", "only this one may claim it")
    .option("--after <id...>", "blocked until these tasks are done")
    .option("--path <glob...>", "the files it will change; tasks that overlap are not held at once")
    .option("--due <when>", "such as 8h, 07:30 or 2030-01-31", momentIn("future"))
    .option("--urgent", "taken before the others")
    .option("--needs-approval", "wait for a person's approval before its first run")
    .option("--job <id>", "as part of this job, in its channel")
    .option("--plan <file>", "a task for each item of a Markdown list, or each GitHub issue; - reads standard input")
    .action(changes.add);

  withText(
    verb(
      "edit <id>",
      "change a task that nobody is working on",
      'k7m2xq4d9atw "Move the invoices and the credit notes"',
      'k7m2xq4d9atw --path "src/billing/**" --no-after',
    ),
    "its new text; - reads standard input",
  )
    .option("--after <id...>", "the tasks that it now comes after")
    .option("--no-after", "it comes after none")
    .option("--path <glob...>", "the files that it will now change")
    .option("--no-path", "it names no files")
    .action(changes.edit);

  withPaging(verb("list [channel]", "list tasks, oldest first", "", "billing --state open,claimed", "--for me"))
    .option("--channel <name>", "only this channel")
    .option("--job <id>", "only this job's")
    .option("--state <states>", `${TASK_STATES.join(", ")}; several with commas`)
    .addOption(choice("--for <who>", "only those that you hold or are assigned", ["me"]))
    .action(tasks.list);

  verb("show <id>", "show a task with its runs and its thread", "k7m2xq4d9atw").action(tasks.show);
  verb("logs <id>", "show what a task's runs said and did", "k7m2xq4d9atw", "k7m2xq4d9atw --follow")
    .option("-f, --follow", "go on until the task has ended or waits on a person")
    .option("--run <id>", "only this run")
    .action(showLogs);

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
    if (act === "done") command.option("--no-change", "in a job: there was nothing to change");
    withBundleContents(withText(command))
      .option("--bundle <id>", "a bundle already shared in its thread")
      .action((id: string, words: string[], options: tasks.ReportOptions) => tasks.report(act, id, words, options));
  }

  withText(
    verb("reopen <id>", "open an ended task again, saying why", 'k7m2xq4d9atw "Use the staging database"'),
  ).action(changes.reopen);
  verb("cancel <id>", "cancel a task; those after it stay blocked", "k7m2xq4d9atw").action(changes.cancel);
  verb("revert <id>", "take a landed task's change off its job's branch", "k7m2xq4d9atw").action(changes.revert);

  const work = task
    .command("work [channel]")
    .description("claim task after task, run a coding tool or a command for each, and report how it went");
  withProgramOptions(work, "gets the task, and the results it builds on, on standard input");
  withExecOptions(work)
    .option("--lease <time>", "if this worker dies, its task is open again within this (default: 5m)", secondsOf)
    .addHelpText(
      "after",
      examples(
        "constellation task work billing --tool claude-code",
        "constellation task work --exec ./build.sh --json --once",
      ),
    )
    .action(async (channel: string | undefined, options: Partial<WorkOptions>) => {
      const { workOnTasks } = await import("../exec/work.js");
      await workOnTasks(channel, { ...EXEC_DEFAULTS, lease: WORK_LEASE_SECONDS, ...options });
    });
}

function withText(command: Command, about = "read from standard input when absent"): Command {
  return command.argument("[text...]", about).option("--stdin", "add standard input after the text");
}
