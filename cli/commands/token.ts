import type { Command } from "commander";
import { allPages } from "../../client/calls.js";
import { type CommonOptions, examples } from "../input/options.js";
import { ago, table } from "../output/format.js";
import { advise, printResult } from "../output/print.js";
import { overseeingClient, personClient, requirePersonPresent } from "../session/session.js";

export function addTokenCommands(program: Command): void {
  const token = program
    .command("token")
    .description("list, create and revoke tokens")
    .addHelpText(
      "after",
      examples(
        "constellation token list",
        "constellation token create admin script   # acts as you; for an agent, see `agent add --remote`",
        "constellation token revoke w9xdc5f2jp7s",
      ),
    );

  token
    .command("list")
    .description("show tokens, never their values")
    .action(async (options: CommonOptions) => {
      const client = await overseeingClient(options);
      const items = await allPages((page) => client.tokens(page));
      const rows = items.map(({ id, participant, createdAt, lastUsedAt, current, label }) => [
        id,
        participant.display,
        ago(createdAt),
        current ? "this one" : ago(lastUsedAt),
        label,
      ]);
      await printResult(options, { items, next: null }, table(["ID", "FOR", "MADE", "USED", "LABEL"], rows));
    });

  token
    .command("create")
    .description("print a new token that acts as you")
    .argument("[label...]", "what it is for")
    .action(async (words: string[], options: CommonOptions) => {
      requirePersonPresent("Making a person's token");
      const issued = await (await personClient(options)).createToken(words.join(" ") || undefined);
      await printResult(options, issued, issued.token);
      advise(
        options,
        `It is shown once and acts as you, so give it to no agent. To end it: constellation token revoke ${issued.id}`,
      );
    });

  token
    .command("revoke")
    .description("end a token and close its connections")
    .argument("<id>")
    .action(async (id: string, options: CommonOptions) => {
      await (await personClient(options)).revokeToken(id);
      await printResult(options, { revoked: id }, `Revoked the token ${id}.`);
    });
}
