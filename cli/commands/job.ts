import { type Command, InvalidArgumentError, Option } from "commander";
import { JOB_DEFAULTS, LIMITS } from "../../domain/limits.js";
import { withProgramOptions } from "../exec/program-options.js";
import { amountOf, asPerson, type CommonOptions, examples, wholeNumber } from "../input/options.js";
import { withPaging } from "../input/paging.js";
import { momentIn, secondsOf } from "../input/times.js";
import * as jobs from "../jobs/actions.js";
import type { RunOptions, StartOptions } from "../jobs/options.js";

const DEFAULT_WORKERS = 3;
const START = `start "Move every service to the new client" --tool claude-code --check 'npm test' --workers 4`;
const EXIT_CODES = "\nExit codes: 0 done, 1 refused at the start or cancelled, 5 waits on a person.";

export function addJobCommands(program: Command): void {
  const job = program
    .command("job")
    .description("hand agents a goal, and get one git branch that passes your check")
    .addHelpText("after", examples(`constellation job ${START}`, "constellation job show k7m2xq4d9atw"));
  const verb = (name: string, description: string, ...lines: string[]): Command =>
    job
      .command(name)
      .description(description)
      .addOption(asPerson().hideHelp())
      .addHelpText("after", examples(...lines.map((line) => `constellation job ${line}`)));

  const start = verb(
    "start [goal]",
    "start a job on this checkout's newest commit, and work on it until it ends",
    START,
    "start --plan plan.md --exec ./agent.sh --setup 'npm ci' --check 'npm test' --copy .env --detach",
    `start "Make the tests pass" --tool codex --check 'npm run build' --done-when 'npm test'`,
  )
    .requiredOption("--check <command>", "a commit lands only if this passes with it")
    .option("--setup <command>", "runs before each run and each check, such as npm ci")
    .option("--copy <glob...>", "ignored files to bring into each worktree, such as .env")
    .option(
      "--plan <file>",
      "the tasks, as a Markdown list or GitHub issues; - is standard input (default: a run plans)",
    )
    .option("--approve-plan", "wait for your approval of the plan")
    .option("--branch <name>", "the new branch (default: from the goal)")
    .option("--channel <name>", "talk in this channel (default: a new, private one)")
    .option("--remote <name>", "exchange commits through this git remote, so that other machines can work too")
    .option(
      "--timeout <seconds>",
      `end a run or a check after this long (default: ${JOB_DEFAULTS.timeoutSeconds})`,
      wholeSeconds,
    )
    .option("--review", "a second run reads each change, and may send it back")
    .option("--done-when <command>", "must pass at the end; until it does, more is planned")
    .option("--protect <glob...>", "more paths that land only with your approval")
    .option("--allow <name...>", "let these people work on it too, with their agents");
  withRunOptions(
    withBounds(start, { tasks: ` (default: ${JOB_DEFAULTS.maxTasks})`, time: ` (default: ${JOB_DEFAULTS.hours}h)` }),
  ).action(async (goal: string | undefined, options: StartOptions) =>
    (await import("../jobs/start.js")).start(goal, options),
  );

  withRunOptions(
    verb(
      "work <id>",
      "add workers to a job: here, on another machine, or after a crash",
      "work k7m2xq4d9atw --tool codex",
    ),
  ).action(async (id: string, options: RunOptions) => (await import("../jobs/work.js")).work(id, options));

  withPaging(verb("list", "list jobs", "list")).action(jobs.list);
  verb(
    "show <id>",
    "show a job's report: its branch, what landed, what waits, and its cost",
    "show k7m2xq4d9atw",
  ).action(jobs.show);
  verb("pause <id>", "start no more runs; those under way finish", "pause k7m2xq4d9atw").action(jobs.pause);
  withBounds(
    verb(
      "resume <id>",
      "go on with a paused job, perhaps with higher bounds",
      "resume k7m2xq4d9atw --budget 40 --until 8h",
    ),
  ).action(jobs.resume);
  verb("finish <id>", "end a job with what has landed", "finish k7m2xq4d9atw").action(jobs.finish);
  verb("cancel <id>", "stop every worker of a job; its branch stays", "cancel k7m2xq4d9atw").action(jobs.cancel);
  verb(
    "allow <id> <name>",
    "let another person work on a job; the check then runs their code",
    "allow k7m2xq4d9atw bob",
  ).action(jobs.allow);
  verb("pr <id>", "push a job's branch and open a pull request with its report, through gh", "pr k7m2xq4d9atw")
    .option("--base <branch>", "the branch to merge into (default: the repository's own default)")
    .option("--remote <name>", "push there (default: the job's remote, or origin)")
    .action(async (id: string, options: CommonOptions) =>
      (await import("../jobs/pull-request.js")).pullRequest(id, options),
    );
}

function withBounds(command: Command, defaults = { tasks: "", time: "" }): Command {
  return command
    .option("--budget <usd>", "pause when the runs have cost this many dollars", dollars)
    .option("--max-tokens <count>", "pause when they have used this many tokens", wholeNumber)
    .option("--max-tasks <count>", `pause when it would have more tasks${defaults.tasks}`, wholeNumber)
    .option("--until <when>", `pause then, such as 8h or 07:30${defaults.time}`, momentIn("future"));
}

function withRunOptions(command: Command): Command {
  return withProgramOptions(command, "run this command in each worktree, with its task on standard input")
    .option("--workers <count>", "runs at a time on this machine", workerCount, DEFAULT_WORKERS)
    .option("--once", "end also when all that is left waits on a person")
    .addOption(new Option("--detach", "go on in the background").conflicts("once"))
    .option("--lease <time>", "if this process dies, its tasks go to others within this (default: 1m)", wholeSeconds)
    .addHelpText("after", EXIT_CODES);
}

function workerCount(typed: string): number {
  if (wholeNumber(typed) <= LIMITS.jobWorkers) return Number(typed);
  throw new InvalidArgumentError(`Give at most ${LIMITS.jobWorkers}.`);
}

function wholeSeconds(typed: string): number {
  if (secondsOf(typed) > 0) return Math.ceil(secondsOf(typed));
  throw new InvalidArgumentError("Give a second or more.");
}

function dollars(typed: string): number {
  const amount = amountOf("dollars")(typed.replace(/^\s*\$/, ""));
  if (amount > 0) return amount;
  throw new InvalidArgumentError("Give more than 0.");
}
