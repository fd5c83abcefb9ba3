import type { Command } from "commander";
import { allPages } from "../../client/calls.js";
import { ROLES, type Role } from "../../domain/roles.js";
import { type CommonOptions, examples, oneOf } from "../input/options.js";
import { ago, count, table } from "../output/format.js";
import { advise, printResult } from "../output/print.js";
import { allMembers, findMember, formatMembers } from "../session/participants.js";
import { bareName, listingClient, overseeingClient, personClient, requirePersonPresent } from "../session/session.js";

export function addMembersCommands(program: Command): void {
  const members = program
    .command("members")
    .description("list people and agents, change roles, remove people")
    .addHelpText(
      "after",
      examples(
        "constellation members",
        "constellation members --channel billing",
        "constellation members role bob admin",
        "constellation members remove bob",
      ),
    );

  members
    .command("list", { isDefault: true })
    .description("show everyone (the default)")
    .option("--channel <name>", "only those who joined this channel")
    .action(async (options: CommonOptions & { channel?: string }) => {
      const client = await listingClient(options);
      const items = await allMembers(client, options.channel);
      await printResult(options, { items, next: null }, formatMembers(items));
    });

  members
    .command("role")
    .description("change a person's role")
    .argument("<person>")
    .argument("<role>", ROLES.join(", "), oneOf(ROLES))
    .action(async (name: string, role: Role, options: CommonOptions) => {
      const person = await (await personClient(options)).updatePerson(bareName(name), { role });
      await printResult(options, person, `${person.display} is now ${/^[aeiou]/.test(role) ? "an" : "a"} ${role}.`);
      if (person.revokedInvites) {
        const revoked = count(person.revokedInvites, "open invite or sign-in link", "open invites or sign-in links");
        advise(options, `Revoked ${revoked} that the new role does not allow.`);
      }
      if (role === "guest") {
        advise(
          options,
          `They keep the channels that they are in. To take one away: constellation channel remove CHANNEL ${person.name}`,
        );
      }
    });

  members
    .command("accounts")
    .description("list linked company accounts: your own, or for an admin all")
    .action(async (options: CommonOptions) => {
      const client = await overseeingClient(options);
      const items = await allPages((page) => client.accounts(page));
      const names = new Map((await allMembers(client)).map(({ id, name }) => [id, name]));
      const rows = items.map(({ participantId: id, email, subject, linkedAt }) => [
        names.get(id) ?? id,
        email ?? "",
        subject,
        ago(linkedAt),
      ]);
      await printResult(options, { items, next: null }, table(["PERSON", "ADDRESS", "SUBJECT", "LINKED"], rows));
      if (items.length === 0)
        advise(options, 'None is linked. To link yours, run "constellation open" and go to Members.');
    });

  members
    .command("unlink")
    .description("unlink a person's company account")
    .argument("<person>")
    .action(async (name: string, options: CommonOptions) => {
      requirePersonPresent("Unlinking a company account", "decides who gets in");
      const client = await personClient(options);
      const { id, display } = await findMember(client, name);
      await client.unlinkAccount(id);
      await printResult(
        options,
        { unlinked: id },
        `Unlinked the company account of ${display}. Their tokens still work.`,
      );
    });

  members
    .command("remove")
    .description("remove a person, and their agents with them")
    .argument("<person>")
    .action(async (name: string, options: CommonOptions) => {
      const client = await personClient(options);
      const { id, display, kind } = await findMember(client, name);
      await client.removeParticipant(id);
      await printResult(options, { removed: id }, `Removed ${display}${kind === "person" ? " and their agents" : ""}.`);
    });
}
