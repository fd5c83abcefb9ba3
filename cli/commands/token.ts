import type { Command } from "commander";
import { allPages } from "../../client/calls.js";
import { type CommonOptions, examples } from "../input/options.js";
import { type ScopeOptions, scopeOf, scopeRemarks, withTokenScope } from "../input/token-scope.js";
import { ago, table, until } from "../output/format.js";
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
        "constellation token create release notes --expires-in 30d --post-only releases",
        "constellation token revoke w9xdc5f2jp7s",
      ),
    );

  token
    .command("list")
    .description("show tokens, never their values")
    .action(async (options: CommonOptions) => {
      const client = await overseeingClient(options);
      const items = await allPages((page) => client.tokens(page));
      const rows = items.map(({ id, participant, createdAt, lastUsedAt, current, expiresAt, postOnly, label }) => [
        id,
        participant.display,
        ago(createdAt),
        current ? "this one" : ago(lastUsedAt),
        expiresAt ? until(expiresAt) : "never",
        postOnly ? ["post only", ...postOnly.map((name) => `#${name}`)].join(" ") : "full",
        label,
      ]);
      await printResult(
        options,
        { items, next: null },
        table(["ID", "FOR", "MADE", "USED", "ENDS", "ACCESS", "LABEL"], rows),
      );
    });

  withTokenScope(token.command("create"))
    .description("print a new token that acts as you")
    .argument("[label...]", "what it is for")
    .action(async (words: string[], options: CommonOptions & ScopeOptions) => {
      requirePersonPresent("Making a person's token");
      const issued = await (await personClient(options)).createToken(words.join(" ") || undefined, scopeOf(options));
      await printResult(options, issued, issued.token);
      advise(
        options,
        `It is shown once and acts as you, so give it to no agent. To end it: constellation token revoke ${issued.id}`,
      );
      for (const remark of scopeRemarks(options, issued.expiresAt)) advise(options, remark);
    });

  token
    .command("revoke")
    .description("end a token, with its connections, its webhook and its open invites")
    .argument("<id>")
    .action(async (id: string, options: CommonOptions) => {
      await (await personClient(options)).revokeToken(id);
      await printResult(options, { revoked: id }, `Revoked the token ${id}.`);
    });
}
