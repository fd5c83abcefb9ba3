import type { Command } from "commander";
import { allPages } from "../../client/calls.js";
import { ConstellationError } from "../../domain/errors.js";
import type { Workspace } from "../../domain/schemas/workspaces.js";
import { machineLabel, readCredentials } from "../../home/credentials.js";
import { setting } from "../../home/folder.js";
import { CliError, UsageError } from "../failures/errors.js";
import { type CommonOptions, examples } from "../input/options.js";
import { printJoinLink } from "../joining/join-link.js";
import { enter } from "../joining/joining.js";
import { advise } from "../output/print.js";
import { safeLine } from "../output/safe-text.js";
import { operatorClient } from "../session/operator.js";
import { bareName, connect, fold } from "../session/session.js";
import { isInteractive, personRequired } from "../session/terminal.js";

export function addRecoverCommand(program: Command): void {
  program
    .command("recover")
    .description("let a person who lost their token back in, with the server's operator token")
    .option("--handle <name>", "who; by default this machine's person, or else the first owner")
    .option("--link", "print a sign-in link instead of signing this machine in")
    .option("--restore", "also give back the private channels that an admin's link left without a person")
    .addHelpText(
      "after",
      examples(
        "constellation recover",
        "constellation recover --handle bob --link",
        "constellation recover --handle bob --link --restore",
      ),
    )
    .action(recover);
}

async function recover(options: CommonOptions & { handle?: string; link?: boolean; restore?: boolean }): Promise<void> {
  requireOperatorPresent();
  const operator = operatorClient("can recover a sign-in");
  const workspace = chooseWorkspace(await allPages((page) => operator.workspaces(page)), options.workspace);
  const here = readCredentials().signIns.find((signIn) => signIn.workspace.id === workspace.id)?.person;
  const terms = { restore: options.restore };
  const issued =
    options.handle === undefined
      ? await operator.recover(workspace.id, here?.id, terms).catch((error) => {
          // This machine's person may have been removed.
          if (!(error instanceof ConstellationError) || error.code !== "not_found") throw error;
          return operator.recover(workspace.id, undefined, terms);
        })
      : await operator.recover(workspace.id, bareName(options.handle), terms);

  const anyone = connect(operator.url);
  const { handle } = await anyone.previewInvite(issued.code);
  if (options.restore)
    advise(
      options,
      `Signing in this way ends every other token of ${handle} and of their agents, which an admin may hold.`,
    );
  // A machine that is someone else's stays theirs.
  const forAnother = here !== undefined && options.handle !== undefined && handle !== here.name;
  if (options.link || forAnother) return printJoinLink(options, issued, `Send it to ${handle} alone, who runs`);
  // Fails now, rather than after the link is spent, if the home folder cannot be written.
  await machineLabel();
  await enter(operator.url, await anyone.acceptInvite({ code: issued.code }), options, { byOperator: true });
}

function requireOperatorPresent(): void {
  if (isInteractive() || setting("CONSTELLATION_OPERATOR_TOKEN")) return;
  throw personRequired(
    "Recovering makes a person's token, which could lift the loop cap, so a person has to do it, at an interactive " +
      "terminal or with CONSTELLATION_OPERATOR_TOKEN.",
  );
}

function chooseWorkspace(all: Workspace[], typed: string | undefined): Workspace {
  if (all.length === 0) {
    throw new CliError("not_found", "This server has no workspace yet. Make one: constellation workspace create NAME");
  }
  const { current } = readCredentials();
  const matches = all.filter(({ id, name }) =>
    typed === undefined ? all.length === 1 || id === current : [id, fold(name)].includes(fold(typed)),
  );
  if (matches.length === 1 && matches[0]) return matches[0];
  const choices = (matches.length > 0 ? matches : all).map(({ id, name }) => `${safeLine(name)} (${id})`);
  throw new UsageError(`Choose a workspace with --workspace, by its name or id: ${choices.join(", ")}.`);
}
