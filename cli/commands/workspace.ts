import { type Command, InvalidArgumentError } from "commander";
import { allPages } from "../../client/calls.js";
import type { ConstellationClient } from "../../client/client.js";
import type { WorkspaceChange } from "../../domain/schemas/workspaces.js";
import { machineLabel, readCredentials, updateCredentials } from "../../home/credentials.js";
import { UsageError } from "../failures/errors.js";
import { type CommonOptions, examples, wholeNumber } from "../input/options.js";
import { hoursOf } from "../input/times.js";
import { grouped, guardBudget, tokenCount } from "../input/token-budgets.js";
import { defaultHandle, enter, knownPerson } from "../joining/joining.js";
import { count, table } from "../output/format.js";
import { advise, printResult } from "../output/print.js";
import { safeLine } from "../output/safe-text.js";
import { operatorClient, requireFreeToStartAnew } from "../session/operator.js";
import { chooseSignIn, fold, hasExplicitToken, personClient, requirePersonPresent } from "../session/session.js";
import { addRetentionCommand } from "./retention.js";

export function addWorkspaceCommands(program: Command): void {
  const workspace = program
    .command("workspace")
    .description("list, create, switch and configure workspaces")
    .addHelpText(
      "after",
      examples(
        "constellation workspace create Side project",
        "constellation workspace use Side project",
        "constellation workspace set --loop-cap 20",
      ),
    );

  workspace.command("list").description("show the workspaces this machine is signed in to").action(list);

  workspace
    .command("create")
    .description("create a workspace, with the server's operator token, and switch to it")
    .argument("<name...>")
    .option("--handle <name>", "your name in it")
    .action(async (words: string[], options: CommonOptions & { handle?: string }) => {
      const operator = operatorClient("creates workspaces");
      await requireFreeToStartAnew(operator.url);
      // Fails now, rather than with the only token in hand, if the home folder cannot be written.
      await machineLabel();
      const known = await knownPerson(operator.url);
      const owner = { handle: options.handle ?? known?.name ?? (await defaultHandle()), token: known?.token };
      await enter(operator.url, await operator.createWorkspace({ name: words.join(" "), owner }), options);
    });

  workspace
    .command("use")
    .description("make a workspace the current one")
    .argument("<name...>", "its name or id")
    .action(async (words: string[], options: CommonOptions) => {
      const { workspace, url } = chooseSignIn({ workspace: words.join(" ") });
      await updateCredentials((credentials) => {
        credentials.current = workspace.id;
      });
      await printResult(options, { ...workspace, url }, `Now using "${safeLine(workspace.name)}" at ${url}.`);
      if (hasExplicitToken()) advise(options, "CONSTELLATION_TOKEN overrides this until you unset it.");
    });

  workspace
    .command("set")
    .description("change the workspace's name or limits")
    .option("--name <name>", "what it is called")
    .option("--loop-cap <hops>", "how many hops agents may take without a person", wholeNumber)
    .option("--unattended-limit <messages>", "how many messages an agent may send unattended", wholeNumber)
    .option("--daily-token-budget <tokens>", "how many tokens all hosted agents may spend in a UTC day", tokenCount)
    .option(
      "--company-sign-in <time>",
      'as an owner: require it of people this often, such as 7d; or "optional"',
      signInHours,
    )
    .action(set);

  addRetentionCommand(workspace);
}

async function list(options: CommonOptions): Promise<void> {
  const { signIns, current } = readCredentials();
  const items = signIns.map(({ workspace, url, person }) => ({
    ...workspace,
    url,
    handle: person.name,
    current: workspace.id === current,
  }));
  const rows = items.map(({ current, name, handle, url, id }) => [current ? "*" : "", id, handle, url, name]);
  await printResult(options, { items, next: null }, table(["", "ID", "YOU", "SERVER", "NAME"], rows));
  if (items.length === 0) advise(options, "This machine is signed in to no workspace.");
}

function signInHours(typed: string): number | "optional" {
  if (fold(typed) === "optional") return "optional";
  const hours = hoursOf(typed);
  if (Number.isInteger(hours)) return hours;
  throw new InvalidArgumentError('Give whole hours or days, such as 12h or 7d, or "optional".');
}

async function set(options: CommonOptions & WorkspaceChange & { companySignIn?: number | "optional" }): Promise<void> {
  const { name, loopCap, unattendedLimit, dailyTokenBudget, companySignIn } = options;
  if (companySignIn) requirePersonPresent("Changing company sign-in", "decides who gets in");
  else if (loopCap || unattendedLimit) requirePersonPresent("Changing the limits");
  else if (name === undefined && dailyTokenBudget === undefined) {
    throw new UsageError(
      "Say what to change: --name, --loop-cap, --unattended-limit, --daily-token-budget or --company-sign-in.",
    );
  }
  const client = await personClient(options);
  if (dailyTokenBudget) guardBudget(dailyTokenBudget, (await client.workspace()).dailyTokenBudget);
  const companySignInHours = companySignIn === "optional" ? null : companySignIn;
  const changed = await client.updateWorkspace({
    name,
    loopCap,
    unattendedLimit,
    dailyTokenBudget,
    companySignInHours,
  });
  if (name !== undefined && !hasExplicitToken()) {
    await updateCredentials(({ signIns }) => {
      for (const { workspace } of signIns) if (workspace.id === changed.id) workspace.name = changed.name;
    });
  }
  const limits = `loop cap ${changed.loopCap}, unattended limit ${changed.unattendedLimit}, ${grouped(changed.dailyTokenBudget)} tokens a day`;
  const hours = changed.companySignInHours;
  const signIn = hours
    ? `, company sign-in every ${count(hours, "hour")}`
    : companySignIn
      ? ", company sign-in optional"
      : "";
  await printResult(options, changed, `"${safeLine(changed.name)}": ${limits}${signIn}.`);
  if (companySignInHours) await adviseOfUnlinked(client, options);
}

async function adviseOfUnlinked(client: ConstellationClient, options: CommonOptions): Promise<void> {
  const linked = new Set((await allPages((page) => client.accounts(page))).map(({ participantId }) => participantId));
  const members = await allPages((page) => client.participants(page));
  const names = members.filter(({ id, kind }) => kind === "person" && !linked.has(id)).map(({ name }) => name);
  if (names.length > 0)
    advise(options, `These people have to link a company account within that time, on the page: ${names.join(", ")}.`);
}
