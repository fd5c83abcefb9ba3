import { Command, type ParseOptionsResult } from "commander";
import manifest from "../package.json" with { type: "json" };
import { addAgentCommands } from "./commands/agent.js";
import { addAuditCommand } from "./commands/audit.js";
import { addBundleCommands } from "./commands/bundle.js";
import { addChannelCommands } from "./commands/channel.js";
import { addConnectCommand } from "./commands/connect.js";
import { addHookCommand } from "./commands/hook.js";
import { addInboxCommands } from "./commands/inbox.js";
import { addInviteCommands } from "./commands/invite.js";
import { addLinkCommands } from "./commands/link.js";
import { addLoginCommands } from "./commands/login.js";
import { addMembersCommands } from "./commands/members.js";
import { addReadCommands } from "./commands/read.js";
import { addRecoverCommand } from "./commands/recover.js";
import { addSendCommands } from "./commands/send.js";
import { addTokenCommands } from "./commands/token.js";
import { addWatchCommand } from "./commands/watch.js";
import { addWebhookCommands } from "./commands/webhook.js";
import { addWhoamiCommand } from "./commands/whoami.js";
import { addWorkspaceCommands } from "./commands/workspace.js";
import { reportFailure } from "./failure.js";
import { withLocalAdvice } from "./hints.js";
import { examples } from "./options.js";
import type { Selection } from "./session.js";

const COMMANDS: [heading: string, names: string[], add: (program: Command) => void][] = [
  ["Messages", ["inbox", "ack", "mark-read"], addInboxCommands],
  ["Messages", ["send", "ask", "reply", "retract"], addSendCommands],
  ["Messages", ["thread", "history", "questions", "search", "trace"], addReadCommands],
  ["Messages", ["watch"], addWatchCommand],
  ["Messages", ["bundle"], addBundleCommands],
  ["Messages", ["channel"], addChannelCommands],
  ["This machine", ["login", "logout"], addLoginCommands],
  ["This machine", ["link", "open"], addLinkCommands],
  ["This machine", ["whoami"], addWhoamiCommand],
  ["This machine", ["agent"], addAgentCommands],
  ["This machine", ["webhook"], addWebhookCommands],
  ["Coding agents", ["connect"], addConnectCommand],
  ["Coding agents", ["hook"], addHookCommand],
  ["Administration", ["invite"], addInviteCommands],
  ["Administration", ["members"], addMembersCommands],
  ["Administration", ["workspace"], addWorkspaceCommands],
  ["Administration", ["token"], addTokenCommands],
  ["Administration", ["audit"], addAuditCommand],
  ["Administration", ["recover"], addRecoverCommand],
];

const COMMON_OPTIONS = [
  ["--json", "print JSON"],
  ["--workspace <name>", "use this workspace instead of the current one"],
  ["--agent <name>", "act as this agent of yours"],
] as const;

const OVERVIEW = `${examples(
  'constellation ask general "@bob-laptop which port does billing use?" --wait 120',
  "constellation inbox --ack",
  "constellation reply k7m2xq4d9atw Port 8443",
  "constellation invite",
  "constellation send --help   # every command has examples",
)}

Exit codes: 0 done, 1 failed, 2 usage, 3 refused by a guardrail, 4 server unreachable, 5 a wait ran out.`;

/** Takes an argument such as "- first item" or "-> done" for text, where commander sees an unknown option. */
class ProseCommand extends Command {
  override createCommand(name?: string): Command {
    return new ProseCommand(name);
  }

  override parseOptions(args: string[]): ParseOptionsResult {
    const { operands, unknown } = super.parseOptions(args);
    const end = unknown.includes("--") ? unknown.indexOf("--") : unknown.length;
    const holdsOption = unknown.slice(0, end).some((arg) => /^--?[a-z][\w-]*(?:=|$)/i.test(arg));
    if (holdsOption || this.commands.length > 0) return { operands, unknown };
    return { operands: [...operands, ...unknown.toSpliced(end, 1)], unknown: [] };
  }
}

/**
 * The client commands; add others with `program.command(…)` before `runProgram`. When the first argument names a
 * command, only its row is built: building them all would take a tenth of the start-up time.
 */
export function createProgram(firstArgument = process.argv[2]): Command {
  const program = new ProseCommand("constellation")
    .description(manifest.description)
    .version(manifest.version)
    .enablePositionalOptions()
    .exitOverride()
    .configureOutput({ outputError: () => undefined })
    .addHelpText("after", OVERVIEW);

  const needed = COMMANDS.filter(([, names]) => names.includes(firstArgument ?? ""));
  for (const [heading, , add] of needed.length > 0 ? needed : COMMANDS) add(program.commandsGroup(`${heading}:`));
  return program.commandsGroup("Other commands:");
}

/** Runs the command in `argv`, which is shaped like `process.argv`. A failure is printed and sets the exit code. */
export async function runProgram(program: Command, argv: readonly string[]): Promise<void> {
  addCommonOptions(program);
  // A failed write rejects its own promise.
  process.stdout.on("error", () => undefined);
  let selection: Selection = {};
  program.hook("preAction", (_, command) => {
    selection = command.opts();
  });
  try {
    await program.parseAsync(argv);
  } catch (error) {
    const options = argv.includes("--") ? argv.slice(0, argv.indexOf("--")) : argv;
    process.exitCode = reportFailure(withLocalAdvice(error, selection), options.includes("--json"));
  }
}

/** Each level takes them, so they work wherever they are typed; the command that runs sees them in its own options. */
function addCommonOptions(command: Command): void {
  for (const [flags, description] of COMMON_OPTIONS) {
    if (!command.options.some(({ long }) => long === flags.split(" ")[0])) command.option(flags, description);
  }
  if (command.commands.length === 0) return;
  command.hook("preSubcommand", (parent, child) => {
    for (const [key, value] of Object.entries(parent.opts())) child.setOptionValue(key, value);
    addCommonOptions(child);
  });
}
