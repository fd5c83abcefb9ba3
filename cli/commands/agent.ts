import { existsSync, realpathSync, statSync } from "node:fs";
import { type Command, Option } from "commander";
import { pendingText } from "../../domain/limits.js";
import type { Participant } from "../../domain/schemas/participants.js";
import { readCredentials, type StoredSignIn, updateSignIn } from "../../home/credentials.js";
import { UsageError } from "../failures/errors.js";
import { type CommonOptions, examples, repeated } from "../input/options.js";
import { type ScopeOptions, scopeOf, scopeRemarks, withTokenScope } from "../input/token-scope.js";
import { registerAgent } from "../joining/sign-in.js";
import { table } from "../output/format.js";
import { advise, note, printResult } from "../output/print.js";
import { currentCheckout, isWithin } from "../session/checkout.js";
import { allMembers, findMember, presenceOf } from "../session/participants.js";
import {
  actingClient,
  bareName,
  chooseAgent,
  chooseSignIn,
  hasExplicitToken,
  isCalled,
  listingClient,
  overseeingClient,
  personClient,
  requirePersonPresent,
} from "../session/session.js";
import { settleRemovals } from "../session/stopped-agents.js";
import { requireNameNotStopped } from "../session/stopped-names.js";
import { isInteractive } from "../session/terminal.js";
import { addHostedCommands } from "./hosted.js";

interface AddOptions extends CommonOptions, ScopeOptions {
  folder?: string;
  machine?: boolean;
  remote?: boolean;
  channel?: string[];
}

const OPTIONAL_AGENT = ["[agent]", "by default the one that commands act as here"] as const;

export function addAgentCommands(program: Command): void {
  const agent = program
    .command("agent")
    .description("list, add, host, rename, pause and remove agents")
    .addHelpText(
      "after",
      examples(
        "cd ~/src/billing && constellation agent add   # this checkout gets an inbox of its own",
        "constellation agent add reviewer --channel general --channel billing",
        "constellation agent add ci --remote           # prints a token for CONSTELLATION_TOKEN",
        "constellation agent add ci --remote --expires-in 90d --post-only builds",
        "constellation agent host reviewer --instructions-file reviewer.md --channel billing",
        "constellation agent rename ada-laptop builder",
        "constellation agent pause builder",
      ),
    );

  agent.command("list").description("show the workspace's agents").action(list);

  withTokenScope(agent.command("add"))
    .description("make this checkout an agent of its own, used in it and in its subfolders")
    .argument("[name]", "by default your handle and the folder's name")
    .option("--folder <path>", "this folder instead of the current checkout")
    .addOption(new Option("--machine", "register this machine's agent again, with a new token").conflicts("folder"))
    .addOption(
      new Option("--remote", "for CI or a container: print its token, store nothing").conflicts(["folder", "machine"]),
    )
    .option("--channel <name>", "a channel to join instead of general; may be repeated", repeated)
    .action((name: string | undefined, options: AddOptions) => (options.remote ? addRemote : add)(name, options));

  addHostedCommands(agent);

  agent
    .command("rename")
    .description("rename an agent; with one name, the one that commands act as here")
    .usage("[options] [agent] <new-name>")
    .argument("<agent>")
    .argument("[new-name]")
    .action(async (first: string, second: string | undefined, options: CommonOptions) => {
      const client = await personClient(options);
      const target = await targetOf(second === undefined ? undefined : first, options);
      const renamed = await client.updateAgent(target, { name: second ?? first });
      await updateStored(renamed, ({ agents }) => {
        for (const stored of agents) if (stored.id === renamed.id) stored.name = renamed.name;
      });
      await printResult(options, renamed, `The agent is now ${renamed.display}, mentioned as @${renamed.name}.`);
    });

  agent
    .command("remove")
    .description("remove an agent and end its token; its messages stay")
    .argument("<agent>")
    .action(remove);

  agent
    .command("pause")
    .description("stop an agent from sending; its inbox keeps filling")
    .argument(...OPTIONAL_AGENT)
    .action(async (name: string | undefined, options: CommonOptions) => {
      const paused = await (await overseeingClient(options)).updateAgent(await targetOf(name, options), {
        paused: true,
      });
      await printResult(options, paused, `Paused ${paused.display}.`);
      advise(options, `To let it send again: constellation agent resume ${paused.name}`);
    });

  agent
    .command("resume")
    .description("let a paused agent send again")
    .argument(...OPTIONAL_AGENT)
    .action(async (name: string | undefined, options: CommonOptions) => {
      requirePersonPresent("Resuming an agent");
      const resumed = await (await personClient(options)).updateAgent(await targetOf(name, options), { paused: false });
      await printResult(options, resumed, `Resumed ${resumed.display}.`);
    });
}

async function list(options: CommonOptions): Promise<void> {
  const stored = readCredentials().signIns.flatMap(({ agents }) => agents);
  const agents = (await allMembers(await listingClient(options))).filter(({ kind }) => kind === "agent");
  const items = agents.map((agent) => {
    const here = stored.find(({ id }) => id === agent.id);
    return { ...agent, onThisMachine: here !== undefined, folder: here?.folder };
  });
  const rows = items.map((agent) => [
    agent.display,
    presenceOf(agent),
    pendingText(agent.pending),
    agent.hosted ? "hosted" : (agent.folder ?? (agent.onThisMachine ? "this machine" : (agent.machine ?? ""))),
  ]);
  await printResult(options, { items, next: null }, table(["AGENT", "STATE", "PENDING", "WHERE"], rows));
  if (items.length === 0) advise(options, "No agents.");
}

async function add(name: string | undefined, options: AddOptions): Promise<void> {
  if (options.postOnly || options.expiresIn) throw new UsageError("--post-only and --expires-in go with --remote.");
  if (hasExplicitToken()) {
    throw new UsageError("CONSTELLATION_TOKEN overrides every stored agent. Unset it, or add --remote to get a token.");
  }
  const signIn = chooseSignIn(options);
  const folder = options.machine
    ? undefined
    : options.folder
      ? existingFolder(options.folder)
      : folderFor(name, signIn);
  const before = signIn.agents.find((agent) => agent.folder === folder);
  const added = await registerAgent(signIn, { folder, name, channels: options.channel });
  const place = folder ? `in ${folder} and its subfolders` : "on this machine";
  await printResult(
    options,
    { ...added, folder },
    `Commands ${place} now act as ${added.display}, mentioned as @${added.name}.`,
  );
  if (before?.id === added.id && before.name !== added.name) {
    note(`This is ${before.name} under a new name, with the same inbox. For a second agent, pass --folder PATH.`);
  }
}

/** The checkout, unless it has an agent of another name or this subfolder has its own. */
function folderFor(name: string | undefined, { agents }: StoredSignIn): string {
  const [checkout, here] = [currentCheckout(), process.cwd()];
  const holder = agents.find(({ folder }) => folder === checkout);
  const isAnother = name !== undefined && holder !== undefined && !isCalled(holder, name);
  const namesake = agents.find((agent) => name !== undefined && isCalled(agent, name))?.folder;
  if (namesake && isWithin(here, namesake) && isWithin(namesake, checkout)) return namesake;
  return isAnother || agents.some(({ folder }) => folder === here) ? here : checkout;
}

async function addRemote(name: string | undefined, options: AddOptions): Promise<void> {
  if (name === undefined) throw new UsageError("Name the agent: constellation agent add NAME --remote");
  const client = await personClient(options);
  await requireNameNotStopped(client, name);
  const added = await client.registerAgent({
    machine: `remote/${bareName(name)}`,
    name,
    channels: options.channel,
    ...scopeOf(options),
  });
  if (isInteractive() && !hasExplicitToken()) await settleRemovals(chooseSignIn(options), client);
  await printResult(options, { ...added, url: client.url }, added.token ?? "");
  advise(
    options,
    `This token is shown once. As CONSTELLATION_TOKEN, beside CONSTELLATION_URL, it acts as ${added.participant.display}.`,
  );
  for (const remark of scopeRemarks(options, added.expiresAt)) advise(options, remark);
}

async function remove(name: string, options: CommonOptions): Promise<void> {
  const client = await overseeingClient(options);
  const agent = await findMember(client, name);
  if (agent.kind !== "agent") throw new UsageError(`${agent.name} is a person. Use \`constellation members remove\`.`);
  if (agent.paused) requirePersonPresent("Removing a paused agent", "would end its pause");
  await client.removeParticipant(agent.id);
  const stored = readCredentials().signIns.flatMap(({ agents }) => agents);
  const { folder, isChild } = stored.find(({ id }) => id === agent.id) ?? {};
  // Clearing up after a worktree that is gone stops nobody.
  const isLeftOver = isChild && folder && !existsSync(folder);
  await updateStored(agent, (signIn) => {
    signIn.agents = signIn.agents.filter(({ id }) => id !== agent.id);
    if (!isLeftOver)
      signIn.removedAgents = [...(signIn.removedAgents ?? []), { id: agent.id, name: agent.name, folder }];
  });
  await printResult(options, { removed: agent.id }, `Removed ${agent.display}.`);
  if (folder && !isLeftOver)
    advise(options, `Commands in ${folder} now act as the agent of the folder around it, or of this machine.`);
}

async function targetOf(name: string | undefined, options: CommonOptions): Promise<string> {
  const typed = name ?? options.agent;
  if (typed !== undefined) return typed;
  if (!hasExplicitToken()) return (await chooseAgent(chooseSignIn(options))).id;
  const me = await (await actingClient(options)).me();
  if (me.kind === "agent") return me.id;
  throw new UsageError("Name the agent; `constellation agent list` shows them.");
}

/** Changes the sign-in that holds this agent's token, if one does. */
async function updateStored({ id }: Participant, change: (signIn: StoredSignIn) => void): Promise<void> {
  const holder = readCredentials().signIns.find(({ agents }) => agents.some((agent) => agent.id === id));
  if (holder) await updateSignIn(holder, change);
}

function existingFolder(path: string): string {
  if (!statSync(path, { throwIfNoEntry: false })?.isDirectory()) throw new UsageError(`${path} is not a folder.`);
  return realpathSync.native(path);
}
