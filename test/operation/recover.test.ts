import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { Machine } from "../support/cli.js";
import { useServer } from "../support/server.js";

const server = useServer({ worker: false });
const withOperatorToken = () =>
  new Machine({ CONSTELLATION_URL: server.url, CONSTELLATION_OPERATOR_TOKEN: server.operatorToken });

test("the only owner gets back in on the server's machine, but only at a terminal", async () => {
  const team = await server.team();
  const machine = new Machine();
  mkdirSync(machine.home);
  writeFileSync(join(machine.home, "server.json"), JSON.stringify({ url: server.url }));
  writeFileSync(join(machine.home, "operator-token"), `${server.operatorToken}\n`);
  expect(await machine.run(["recover"])).toMatchObject({ code: 3, stderr: expect.stringContaining("ask your owner") });

  expect(await machine.ok(["recover"], { terminal: true })).toContain("as ada (owner)");
  expect(await machine.json(["whoami", "--as-person"])).toMatchObject({ id: team.owner.id });
});

test("--restore gives back a channel that an admin's link left without a person", async () => {
  const team = await server.team();
  await (await team.asPerson("bob")).createChannel({ name: "notes", private: true });
  await server.client().acceptInvite({ code: (await team.owner.createLink("bob")).code });
  const machine = withOperatorToken();
  await machine.ok(["recover", "--workspace", team.id, "--handle", "bob", "--restore"]);
  expect(await machine.ok(["channel", "list", "--as-person"])).toContain("#notes (private)");
});

test("a machine whose tokens were revoked is its own person and agent again", async () => {
  const team = await server.team();
  await team.asPerson("bob");
  const machine = withOperatorToken();
  const before = await machine.json(["recover", "--workspace", team.id, "--handle", " @Bob"]);
  await server.sql("update tokens set revoked_at = now() where workspace_id = $1", [team.id]);
  expect(await machine.json(["recover"])).toMatchObject({ person: { name: "bob" }, agent: { id: before.agent.id } });
  expect(await machine.json(["whoami"])).toMatchObject({ id: before.agent.id });
});

test("someone else gets a link, and this machine stays whose it was", async () => {
  const team = await server.team();
  await team.asPerson("bob");
  const machine = withOperatorToken();
  await machine.ok(["recover", "--workspace", team.id]);
  const link = await machine.ok(["recover", "--handle", "bob"]);
  expect(await new Machine().json(["login", link])).toMatchObject({ person: { name: "bob" } });
  expect(await machine.json(["whoami", "--as-person"])).toMatchObject({ name: "ada" });
  expect(await machine.ok(["recover", "--link"])).toContain("/join#");
});

test("an unclear workspace, an unknown person and a wrong token are refused by name", async () => {
  const [team, other] = [await server.team(), await server.team()];
  const machine = withOperatorToken();
  expect(await machine.run(["recover"])).toMatchObject({ code: 2, stderr: expect.stringContaining(other.id) });
  const unknown = await machine.run(["recover", "--workspace", team.id, "--handle", "nobody"]);
  expect(unknown).toMatchObject({ code: 1, stderr: expect.stringContaining("Nobody here has that name") });
  const wrong = await machine.run(["recover"], { env: { CONSTELLATION_OPERATOR_TOKEN: "cso_wrong" } });
  expect(wrong).toMatchObject({ code: 1, stderr: expect.stringContaining("operator token") });
});
