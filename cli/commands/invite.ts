import type { Command } from "commander";
import { allPages } from "../../client/calls.js";
import { ROLES, type Role } from "../../domain/roles.js";
import { amountOf, type CommonOptions, choice, examples, repeated } from "../input/options.js";
import { printJoinLink } from "../joining/join-link.js";
import { ago, table, until } from "../output/format.js";
import { advise, printResult } from "../output/print.js";
import { overseeingClient, personClient, requirePersonPresent } from "../session/session.js";

interface InviteOptions extends CommonOptions {
  role?: Role;
  channel?: string[];
  label?: string;
  email?: string;
  hours?: number;
}

export function addInviteCommands(program: Command): void {
  const invite = program
    .command("invite")
    .description("invite a person to the workspace")
    .addHelpText(
      "after",
      examples(
        "constellation invite                            # one member, within 7 days",
        "constellation invite --role admin --hours 24",
        'constellation invite --role guest --channel billing --label "The auditor"',
        "constellation invite list",
        "constellation invite revoke q4tzb8e3hn6r",
      ),
    );

  invite
    .command("create", { isDefault: true })
    .description("print a link for one person (the default)")
    .addOption(choice("--role <role>", "their role; member unless given", ROLES))
    .option("--channel <name>", "a channel to join, and all that a guest sees; may be repeated", repeated)
    .option("--label <text>", "whom it is for, to tell it apart in the list")
    .option("--email <address>", "only a company account with this verified address can accept it")
    .option("--hours <hours>", "how long the link lasts; 7 days unless given", amountOf("hours"))
    .action(async (options: InviteOptions) => {
      // Whoever holds the link can become a person.
      requirePersonPresent("Making an invite");
      const client = await personClient(options);
      const { role = "member", channel: channels, label, email, hours: expiresInHours } = options;
      const issued = await client.createInvite({ role, channels, label, email, expiresInHours });
      await printJoinLink(options, issued, "Send it to the person, who runs");
    });

  invite
    .command("list")
    .description("show the invites and what became of them")
    .action(async (options: CommonOptions) => {
      const client = await overseeingClient(options);
      const items = await allPages((page) => client.invites(page));
      const rows = items.map(({ id, role, state, createdBy, createdAt, expiresAt, channels, label, email }) => [
        id,
        role,
        createdBy,
        ago(createdAt),
        state === "open" ? `open, ends ${until(expiresAt)}` : state,
        channels.map((name) => `#${name}`).join(" "),
        [label, email].filter(Boolean).join(" "),
      ]);
      await printResult(
        options,
        { items, next: null },
        table(["ID", "ROLE", "BY", "MADE", "STATE", "CHANNELS", "LABEL"], rows),
      );
      if (items.length === 0) advise(options, "No invites.");
    });

  invite
    .command("revoke")
    .description("end an invite that has not been used")
    .argument("<id>")
    .action(async (id: string, options: CommonOptions) => {
      await (await personClient(options)).revokeInvite(id);
      await printResult(options, { revoked: id }, `Revoked the invite ${id}.`);
    });
}
