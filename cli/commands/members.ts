import type { Command } from "commander";
import { ROLES, type Role } from "../../domain/roles.js";
import { type CommonOptions, examples, oneOf } from "../input/options.js";
import { table } from "../output/format.js";
import { printResult } from "../output/print.js";
import { allMembers, findMember, presenceOf } from "../session/participants.js";
import { bareName, listingClient, personClient } from "../session/session.js";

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
      const rows = items.map((member) => [member.display, member.role ?? "agent", presenceOf(member), member.pending]);
      await printResult(options, { items, next: null }, table(["NAME", "ROLE", "STATE", "PENDING"], rows));
    });

  members
    .command("role")
    .description("change a person's role")
    .argument("<person>")
    .argument("<role>", ROLES.join(", "), oneOf(ROLES))
    .action(async (name: string, role: Role, options: CommonOptions) => {
      const person = await (await personClient(options)).updatePerson(bareName(name), { role });
      await printResult(options, person, `${person.display} is now ${role === "member" ? "a" : "an"} ${role}.`);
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
