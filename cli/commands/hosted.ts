import { createReadStream } from "node:fs";
import { type Command, Option } from "commander";
import type { ConstellationClient } from "../../client/client.js";
import { DEFAULT_DAILY_TOKENS, USAGE_DAYS } from "../../domain/hosted/limits.js";
import { LocalError } from "../../domain/local-error.js";
import { readText } from "../../domain/read-text.js";
import type { AgentUsage, HostedChange, HostedSettings } from "../../domain/schemas/hosted.js";
import type { Member, Participant } from "../../domain/schemas/participants.js";
import { CliError, UsageError } from "../failures/errors.js";
import { type CommonOptions, examples, repeated } from "../input/options.js";
import { grouped, guardBudget, tokenCount } from "../input/token-budgets.js";
import { count, shellWord, table } from "../output/format.js";
import { advise, printResult } from "../output/print.js";
import { safeLine } from "../output/safe-text.js";
import { firstJoined } from "../session/channels.js";
import { allMembers } from "../session/participants.js";
import { bareName, isCalled, listingClient, personClient } from "../session/session.js";
import { requireNameNotStopped } from "../session/stopped-names.js";

interface HostOptions extends CommonOptions {
  instructions?: string;
  instructionsFile?: string;
  channel?: string[];
  model?: string;
  dailyTokenBudget?: number;
}

export function addHostedCommands(agent: Command): void {
  agent
    .command("host")
    .description("have the server run an agent that answers when mentioned; for a hosted one, change or show it")
    .argument("<name>")
    .option("--instructions <text>", "what the agent is for")
    .addOption(
      new Option("--instructions-file <path>", "the same from a file, or - for standard input").conflicts(
        "instructions",
      ),
    )
    .option("--channel <name>", "a channel to join instead of general; may be repeated", repeated)
    .option("--model <id>", 'the model, or "default" for the server\'s GATEWAY_MODEL')
    .option(
      "--daily-token-budget <tokens>",
      `for each UTC day; at first ${grouped(DEFAULT_DAILY_TOKENS.agent)}`,
      tokenCount,
    )
    .addHelpText(
      "after",
      examples(
        "constellation agent host reviewer --instructions-file reviewer.md --channel billing",
        'constellation ask billing "@reviewer is this migration safe?" --wait 120',
        "constellation agent host reviewer --daily-token-budget 200k",
      ),
    )
    .action(host);

  agent
    .command("usage")
    .description("show the tokens that hosted agents have spent; for one agent, day by day")
    .argument("[agent]")
    .action(usage);
}

async function host(name: string, options: HostOptions): Promise<void> {
  const change: HostedChange = {
    instructions: await instructionsOf(options),
    model: options.model?.trim().toLowerCase() === "default" ? null : options.model,
    dailyTokenBudget: options.dailyTokenBudget,
  };
  const client = await personClient(options);
  const members = await allMembers(client);
  const known = members.find((member) => member.hosted && isCalled(member, name));
  const agent = known
    ? await update(client, known, change, options)
    : await create(client, name, members, change, options);
  const settings = await client.hostedSettings(agent.id);
  await printResult(options, { ...agent, ...settings }, describe(agent, settings));
  const redacted = settings.redactions.reduce((sum, redaction) => sum + redaction.count, 0);
  if (redacted > 0) advise(options, `Redacted from the instructions: ${count(redacted, "credential")}.`);
  if (known) return;
  const channel = options.channel?.[0]?.trim().replace(/^#/, "") ?? (await firstJoined(client)) ?? `@${agent.name}`;
  advise(options, `Try it: constellation ask ${shellWord(channel)} "@${agent.name} what can you do?" --wait 120`);
}

async function create(
  client: ConstellationClient,
  name: string,
  members: Member[],
  { instructions, ...rest }: HostedChange,
  options: HostOptions,
): Promise<Participant> {
  if (instructions === undefined) {
    throw new UsageError("Say what the new agent is for, with --instructions-file PATH or --instructions TEXT.");
  }
  guardBudget(rest.dailyTokenBudget ?? 0, DEFAULT_DAILY_TOKENS.agent);
  await requireNameNotStopped(client, name);
  // An agent that was renamed keeps its label, and must not be taken for this one.
  const label = `hosted/${bareName(name)}`;
  let machine = label;
  for (let number = 2; members.some((member) => member.machine === machine); number++) machine = `${label}/${number}`;
  const request = { machine, name, channels: options.channel, hosted: { instructions, ...rest } };
  return (await client.registerAgent(request)).participant;
}

async function update(
  client: ConstellationClient,
  agent: Member,
  hosted: HostedChange,
  options: HostOptions,
): Promise<Participant> {
  guardBudget(hosted.dailyTokenBudget ?? 0, (await client.hostedSettings(agent.id)).dailyTokenBudget);
  for (const channel of options.channel ?? []) await client.join(channel, { agent: agent.id });
  const changes = Object.values(hosted).some((value) => value !== undefined);
  return client.updateAgent(agent.id, changes ? { hosted } : {});
}

async function instructionsOf({ instructions, instructionsFile: path }: HostOptions): Promise<string | undefined> {
  if (path === undefined) return instructions;
  if (path === "-") return readText(process.stdin, "Standard input");
  return readText(createReadStream(path), path).catch((error: NodeJS.ErrnoException) => {
    if (error instanceof LocalError) throw error;
    const cause = { ENOENT: "there is no such file", EISDIR: "it is a folder" }[error.code ?? ""] ?? error.message;
    throw new UsageError(`Cannot read ${path}: ${cause}.`);
  });
}

function describe({ display, name }: Participant, { model, dailyTokenBudget, instructions }: HostedSettings): string {
  return [
    `${display} is hosted, and answers when mentioned as @${name}.`,
    `Model: ${model ? safeLine(model) : "the server's default"}. Budget: ${grouped(dailyTokenBudget)} tokens a day.`,
    `Instructions: ${count(instructions.split("\n").length, "line")}; --json prints them.`,
  ].join("\n");
}

async function usage(name: string | undefined, options: CommonOptions): Promise<void> {
  const spent = await (await listingClient(options)).usage();
  if (name !== undefined) {
    const agent = spent.agents.findLast((candidate) => isCalled(candidate, name));
    if (!agent)
      throw new CliError("not_found", `No hosted agent is called "${name}". See \`constellation agent usage\`.`);
    await printResult(options, agent, byDay(agent));
    if (agent.days.length === 0) advise(options, `${agent.display} has made no model call in ${USAGE_DAYS} days.`);
    return;
  }
  const total = ({ days }: AgentUsage): number => days.reduce((sum, { tokens }) => sum + tokens, 0);
  const rows = spent.agents.map((agent) => [
    agent.removed ? `${agent.display} (removed)` : agent.display,
    ...[agent.tokensToday, agent.dailyTokenBudget, total(agent)].map(grouped),
  ]);
  const allDays = spent.agents.reduce((sum, agent) => sum + total(agent), 0);
  rows.push(["Workspace", ...[spent.tokensToday, spent.dailyTokenBudget, allDays].map(grouped)]);
  await printResult(options, spent, table(["AGENT", "TODAY (UTC)", "DAILY BUDGET", `${USAGE_DAYS} DAYS`], rows));
  if (spent.agents.length === 0) advise(options, "No agent is hosted. See `constellation agent host --help`.");
}

function byDay({ days }: AgentUsage): string {
  const rows = days.map((day) => [
    day.day,
    ...[
      day.calls,
      day.inputTokens,
      day.cacheCreationInputTokens,
      day.cacheReadInputTokens,
      day.outputTokens,
      day.tokens,
    ].map(grouped),
  ]);
  return table(["DAY (UTC)", "CALLS", "INPUT", "CACHE WRITE", "CACHE READ", "OUTPUT", "TOKENS"], rows);
}
