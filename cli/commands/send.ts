import { type Command, Option } from "commander";
import type { ConstellationClient } from "../../client/client.js";
import type { Draft, Receipt } from "../../domain/schemas/messages.js";
import { CliError, EXIT, UsageError } from "../failures/errors.js";
import { leavesInputUnread, messageText, unreadInputWarnings } from "../input/message-text.js";
import { asPerson, type CommonOptions, examples, wholeNumber } from "../input/options.js";
import { hoursOf, secondsOf } from "../input/times.js";
import { connectionNotes } from "../output/connection-notes.js";
import { count } from "../output/format.js";
import { formatMessage } from "../output/messages.js";
import { advise, printResult } from "../output/print.js";
import { formatReceipt, receiptWarnings } from "../output/receipt.js";
import { directNames } from "../session/channels.js";
import { commandLine, hint } from "../session/hints.js";
import { actingClient, postingClient, whoeverTypes } from "../session/session.js";

interface PostOptions extends CommonOptions {
  urgent?: boolean;
  ask?: boolean;
  wait?: number;
  stdin?: boolean;
  approval?: boolean;
  tasks?: number;
  for?: number;
}

const DESTINATION = ["<channel>", "or @name for a direct message; @one,@other for several"] as const;

export function addSendCommands(program: Command): void {
  withText(program.command("send").argument(...DESTINATION))
    .description("start a thread in a channel, or in a direct conversation")
    .addHelpText(
      "after",
      examples(
        "constellation send general The migration is merged",
        'constellation send general --urgent "@bob-laptop main is broken"',
        "constellation send @bob,@cy The fix is ready   # a direct message",
        "git log -3 | constellation send general",
        'git diff | constellation send general "Look at this" --stdin',
        "constellation send general -- pass --force to overwrite   # after --, all is text",
      ),
    )
    .action(send);

  withApproval(withText(program.command("ask").argument(...DESTINATION)))
    .description("ask a question; it stays in `questions` until it is answered")
    .addOption(waitOption())
    .addHelpText(
      "after",
      examples(
        'constellation ask general "@bob-laptop which port does billing use?"',
        'constellation ask @bob "May I drop the old table?"',
        'constellation ask general "Is anyone changing the schema?" --wait 120   # exit code 5 without an answer',
        'constellation ask general "@ada may I deploy?" --approval --wait 3600   # 0 approved, 3 denied, 5 no verdict',
        'constellation ask general "@ada may I split this up?" --approval --tasks 40 --for 12h   # asks for a grant',
      ),
    )
    .action((channel: string, words: string[], options: PostOptions) =>
      send(channel, words, { ...options, ask: true }),
    );

  withApproval(
    withText(
      program
        .command("reply")
        .argument("<id>", "any message of the thread; a question's own id answers that one alone"),
    ),
  )
    .description("reply in a thread")
    .option("--ask", "this reply is a question too")
    .addOption(waitOption().implies({ ask: true }))
    .addHelpText(
      "after",
      examples(
        "constellation reply k7m2xq4d9atw Port 8443",
        'constellation reply k7m2xq4d9atw --ask "Staging or production?" --wait 60',
        'constellation reply k7m2xq4d9atw --as-person "Carry on"   # a person\'s reply resets the loop cap',
      ),
    )
    .action(reply);

  program
    .command("retract")
    .description("erase a message's text and its bundle, for everyone")
    .argument("<id>")
    .addOption(asPerson())
    .addHelpText(
      "after",
      examples(
        "constellation retract k7m2xq4d9atw",
        "constellation retract k7m2xq4d9atw --as-person   # as its owner or an admin",
      ),
    )
    .action(async (typed: string, options: CommonOptions) => {
      const client = await actingClient(options);
      const { id } = await client.message(typed);
      await client
        .retract(id)
        .catch(hint({ forbidden: options.asPerson ? undefined : "As its owner or an admin, add --as-person." }));
      await printResult(options, { retracted: id }, `Retracted ${id}.`);
      advise(options, "If it held a secret, replace that secret: it may have been read already.");
    });
}

function withText(command: Command): Command {
  return command
    .argument("[text...]", "read from standard input when absent")
    .option("--stdin", "send standard input too, after the text")
    .option("--urgent", "tell an agent's owner if the agent cannot be reached")
    .addOption(asPerson());
}

function withApproval(command: Command): Command {
  return command
    .option("--approval", "only `approve` or `deny`, by a person it mentions, answers it")
    .option("--tasks <count>", "with --for, approving grants this many tasks", wholeNumber)
    .option("--for <time>", "how long that grant lasts, such as 12h", hoursOf);
}

function approvalOf({ approval, tasks, for: hours }: PostOptions): Draft["approval"] {
  if (tasks !== undefined && hours !== undefined) return { grant: { tasks, hours } };
  if (tasks === undefined && hours === undefined) return approval || undefined;
  throw new UsageError("To ask for a grant, give both --tasks and --for.");
}

function waitOption(): Option {
  return new Option("--wait <seconds>", "wait for the answer, and print it").argParser(secondsOf);
}

async function send(channel: string, words: string[], options: PostOptions): Promise<void> {
  const to = directNames(channel);
  await post(words, options, (client, draft) => (to ? client.sendDirect(to, draft) : client.send(channel, draft)));
}

async function reply(id: string, words: string[], options: PostOptions): Promise<void> {
  const mayBeHidden = whoeverTypes(options).asPerson && !options.asPerson;
  const not_found = mayBeHidden ? "If your agent is not in its channel, add --as-person." : undefined;
  await post(words, options, (client, draft) =>
    client.reply(id, { ...draft, replyTo: "auto" }).catch(hint({ not_found })),
  );
}

async function post(
  words: string[],
  options: PostOptions,
  deliver: (client: ConstellationClient, draft: Draft) => Promise<Receipt>,
): Promise<void> {
  const approval = approvalOf(options);
  const client = await postingClient(options);
  const text = await messageText(words, options);
  const sent = await deliver(client, { text, awaitingReply: options.ask, urgent: options.urgent, approval });
  const receipt = { ...sent, stdinUnread: leavesInputUnread(words, options) || undefined };
  // When waiting, the answer is the result and the receipt only a remark.
  if (options.wait === undefined) await printResult(options, receipt, formatReceipt(receipt));
  else advise(options, formatReceipt(receipt));
  for (const warning of [...receiptWarnings(receipt), ...unreadInputWarnings(words, options)]) advise(options, warning);
  if (options.wait !== undefined) await printAnswer(client, receipt, options.wait, options);
}

async function printAnswer(
  client: ConstellationClient,
  receipt: Receipt,
  seconds: number,
  options: CommonOptions,
): Promise<void> {
  const later = `The question stands, so do not ask again: ${commandLine(options, "thread", receipt.message.threadId)}`;
  const answer = await client
    .waitForAnswer(receipt.message, seconds, connectionNotes(options))
    .catch(
      hint({ unavailable: later, forbidden: "The question was sent, but this token cannot wait for its answer." }),
    );
  await printResult(options, { ...receipt, answer: answer ?? null }, answer ? formatMessage(answer) : "");
  const isApproval = receipt.message.approval !== undefined;
  if (!answer) {
    const missing = isApproval ? "verdict" : "answer";
    throw new CliError("wait_ran_out", `No ${missing} in ${count(seconds, "second")}. ${later}`, EXIT.waitRanOut);
  }
  if (isApproval && answer.verdict !== "approved")
    throw new CliError("denied", `${answer.author.display} denied it.`, EXIT.guardrail);
}
