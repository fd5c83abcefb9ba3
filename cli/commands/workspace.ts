import type { Command } from "commander";
import type { WorkspaceChange } from "../../domain/schemas/workspaces.js";
import { machineLabel, readCredentials, updateCredentials } from "../../home/credentials.js";
import { UsageError } from "../failures/errors.js";
import { type CommonOptions, examples, wholeNumber } from "../input/options.js";
import { grouped, guardBudget, tokenCount } from "../input/token-budgets.js";
import { defaultHandle, enter, knownPerson } from "../joining/joining.js";
import { table } from "../output/format.js";
import { advise, printResult } from "../output/print.js";
import { safeLine } from "../output/safe-text.js";
import { operatorClient, requireFreeToStartAnew } from "../session/operator.js";
import { chooseSignIn, hasExplicitToken, personClient, requirePersonPresent } from "../session/session.js";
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

async function set(options: CommonOptions & WorkspaceChange): Promise<void> {
  const { name, loopCap, unattendedLimit, dailyTokenBudget } = options;
  if (loopCap || unattendedLimit) requirePersonPresent("Changing the limits");
  else if (name === undefined && dailyTokenBudget === undefined) {
    throw new UsageError("Say what to change: --name, --loop-cap, --unattended-limit or --daily-token-budget.");
  }
  const client = await personClient(options);
  if (dailyTokenBudget) guardBudget(dailyTokenBudget, (await client.workspace()).dailyTokenBudget);
  const changed = await client.updateWorkspace({ name, loopCap, unattendedLimit, dailyTokenBudget });
  if (name !== undefined && !hasExplicitToken()) {
    await updateCredentials(({ signIns }) => {
      for (const { workspace } of signIns) if (workspace.id === changed.id) workspace.name = changed.name;
    });
  }
  const limits = `loop cap ${changed.loopCap}, unattended limit ${changed.unattendedLimit}, ${grouped(changed.dailyTokenBudget)} tokens a day`;
  await printResult(options, changed, `"${safeLine(changed.name)}": ${limits}.`);
}
