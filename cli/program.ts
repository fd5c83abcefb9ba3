import type { Command } from "commander";
import manifest from "../package.json" with { type: "json" };
import { addAgentCommands } from "./commands/agent.js";
import { addAuditCommand } from "./commands/audit.js";
import { addBundleCommands } from "./commands/bundle.js";
import { addChannelCommands } from "./commands/channel.js";
import { addConnectCommand } from "./commands/connect.js";
import { addDecideCommands } from "./commands/decide.js";
import { addDemoCommand } from "./commands/demo.js";
import { addDigestCommand } from "./commands/digest.js";
import { addExportCommand } from "./commands/export.js";
import { addGrantCommands } from "./commands/grant.js";
import { addHookCommand } from "./commands/hook.js";
import { addInboxCommands } from "./commands/inbox.js";
import { addInviteCommands } from "./commands/invite.js";
import { addJobCommands } from "./commands/job.js";
import { addLinkCommands } from "./commands/link.js";
import { addLoginCommands } from "./commands/login.js";
import { addMembersCommands } from "./commands/members.js";
import { addReadCommands } from "./commands/read.js";
import { addRecoverCommand } from "./commands/recover.js";
import { addSendCommands } from "./commands/send.js";
import { addServiceCommands } from "./commands/service.js";
import { addSlackCommands } from "./commands/slack.js";
import { addStatusCommand } from "./commands/status.js";
import { addTaskCommands } from "./commands/task.js";
import { addTokenCommands } from "./commands/token.js";
import { addWatchCommand } from "./commands/watch.js";
import { addWebhookCommands } from "./commands/webhook.js";
import { addWhoamiCommand } from "./commands/whoami.js";
import { addWorkspaceCommands } from "./commands/workspace.js";
import { commandName } from "./input/command-name.js";
import { examples } from "./input/options.js";
import { emptyProgram } from "./run.js";

const COMMANDS: [heading: string, names: string[], add: (program: Command) => void][] = [
  ["Work", ["job"], addJobCommands],
  ["Work", ["task"], addTaskCommands],
  ["Work", ["grant"], addGrantCommands],
  ["Work", ["digest"], addDigestCommand],
  ["Work", ["approve", "deny", "resume"], addDecideCommands],
  ["Work", ["status"], addStatusCommand],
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
  ["This machine", ["slack"], addSlackCommands],
  ["This machine", ["service"], addServiceCommands],
  ["Coding agents", ["connect"], addConnectCommand],
  ["Coding agents", ["hook"], addHookCommand],
  ["Administration", ["invite"], addInviteCommands],
  ["Administration", ["members"], addMembersCommands],
  ["Administration", ["workspace"], addWorkspaceCommands],
  ["Administration", ["token"], addTokenCommands],
  ["Administration", ["audit"], addAuditCommand],
  ["Administration", ["export"], addExportCommand],
  ["Administration", ["recover"], addRecoverCommand],
  ["Administration", ["demo"], addDemoCommand],
];

const OVERVIEW = `${examples(
  `constellation job start "Move every service to the new client" --tool claude-code --check 'npm test'`,
  'constellation ask general "@bob-laptop which port does billing use?" --wait 120',
  "constellation task work general --tool claude-code",
  "constellation digest",
  "constellation inbox --ack",
  "constellation reply k7m2xq4d9atw Port 8443",
  "constellation invite",
  "constellation send --help   # every command has examples",
)}

Exit codes: 0 done, 1 failed, 2 usage, 3 refused by a guardrail or a person, 4 server unreachable, 5 a wait ran out.`;

/**
 * The client commands; add others with `program.command(…)` before `runProgram`. When `name` is one of them,
 * only its row is built: building them all would take a tenth of the start-up time.
 */
export function createProgram(name = commandName(process.argv.slice(2))): Command {
  const program = emptyProgram()
    .description(manifest.description)
    .version(manifest.version)
    .addHelpText("after", OVERVIEW);

  const needed = COMMANDS.filter(([, names]) => names.includes(name));
  for (const [heading, , add] of needed.length > 0 ? needed : COMMANDS) add(program.commandsGroup(`${heading}:`));
  return program.commandsGroup("Other commands:");
}
