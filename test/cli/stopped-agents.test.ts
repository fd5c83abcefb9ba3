import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { Machine, type RunOptions } from "../support/cli.js";
import { useServer } from "../support/server.js";
import { signedInTeam, storedSignIn } from "./team.js";

const server = useServer({ worker: false });
const AT_TERMINAL = { terminal: true };
const WAYS_BACK = /agent add|agent resume|logout|CONSTELLATION_HOME/;

async function expectRefusal(machine: Machine, command: string, options?: RunOptions) {
  const { code, stdout, stderr } = await machine.run([...command.split(" "), "--json"], options);
  expect([code, stdout, JSON.parse(stderr || "{}").code], command).toEqual([3, "", "person_required"]);
  expect(stderr, command).not.toMatch(WAYS_BACK);
}

function checkoutOn(machine: Machine, name: string) {
  const cwd = join(machine.folder, name);
  mkdirSync(cwd);
  return { cwd };
}

test.for(["paused", "removed"])("an agent that is %s finds no way back by itself", async (state) => {
  const { ada, owner } = await signedInTeam(server);
  writeFileSync(join(ada.home, "server.json"), JSON.stringify({ url: server.url }));
  writeFileSync(join(ada.home, "operator-token"), server.operatorToken);
  const [link, invite] = [await owner.createLink(), await owner.createInvite()];
  await (state === "paused" ? owner.updateAgent(ada.agent, { paused: true }) : owner.removeParticipant(ada.agent));
  const before = { stored: storedSignIn(ada), audit: await owner.audit() };

  const commands = [
    "agent add",
    "agent add --machine",
    `agent add other --folder ${checkoutOn(ada, "other").cwd}`,
    "agent add other --remote",
    "agent host other --instructions Answer",
    `agent rename ${ada.agent} other`,
    `agent resume ${ada.agent}`,
    ...(state === "paused"
      ? [`agent remove ${ada.agent}`]
      : ["inbox --as-person", "history general --as-person", "channel members general --as-person"]),
    `members remove ${ada.agent}`,
    "logout",
    "logout --local",
    `login ${link.url}`,
    `login ${invite.url} --handle other`,
    "link",
    "open --no-browser",
    "invite",
    "token create",
    `token revoke ${(await owner.tokens()).items.find(({ current }) => current)?.id}`,
    "recover",
    "workspace create Other",
    "demo",
    "send general Hello --as-person",
    "channel create other --as-person",
    "channel topic general Hello --as-person",
    "channel add general bob --as-person",
    "channel remove general bob",
    "channel archive general",
    "channel unarchive general",
    "send @bob Hello --as-person",
    `webhook set ${server.url}/hook --as-person`,
  ];
  await Promise.all(commands.map((command) => expectRefusal(ada, command)));
  // These do not use the variable, so setting it proves nothing.
  const env = { CONSTELLATION_TOKEN: "cst_any", CONSTELLATION_OPERATOR_TOKEN: "cso_any" };
  await Promise.all(["logout", `login ${link.url}`].map((command) => expectRefusal(ada, command, { env })));
  expect({ stored: storedSignIn(ada), audit: await owner.audit() }).toEqual(before);

  const sent = await ada.run(["send", "general", "Hello"]);
  expect(sent.code).not.toBe(0);
  expect(sent.stderr).not.toMatch(WAYS_BACK);
});

test("a pause holds in every folder of its machine and on no other, until a person ends it", async () => {
  const { ada, bob } = await signedInTeam(server);
  await ada.ok(["agent", "add", "billing"], checkoutOn(ada, "billing"));
  await ada.ok(["agent", "pause", "billing"]);
  const other = checkoutOn(ada, "other");
  await Promise.all([
    expectRefusal(ada, "agent add", other),
    ada.ok(["send", "general", "Not paused"]),
    ada.ok(["inbox", "--as-person"]),
    bob.ok(["agent", "add"]),
  ]);

  await ada.ok(["agent", "add", "other"], { ...other, ...AT_TERMINAL });
  await ada.ok(["agent", "pause", "other"]);
  await ada.ok(["agent", "resume", "other"], AT_TERMINAL);
  await expectRefusal(ada, "agent add", other);
  await ada.ok(["agent", "resume", "billing"], AT_TERMINAL);
  await ada.ok(["agent", "add"], other);
});

test.for(["here", "elsewhere"])("a removal made %s holds until a person adds an agent", async (where) => {
  const { bob, owner } = await signedInTeam(server);
  const billing = checkoutOn(bob, "billing");
  await bob.ok(["agent", "add", "billing"], billing);
  await (where === "here" ? bob.ok(["agent", "remove", "billing"]) : owner.removeParticipant("billing"));
  await Promise.all([expectRefusal(bob, "agent add", billing), bob.ok(["inbox", "--as-person"])]);

  await bob.ok(["agent", "add", "--machine"], AT_TERMINAL);
  expect((await bob.json(["agent", "add", "again"], billing)).name).toBe("again");
});

test("signing in again after the person's token ended does not bring a removed agent back", async () => {
  const { bob, owner } = await signedInTeam(server);
  await bob.ok(["agent", "remove", bob.agent]);
  const { items } = await owner.tokens();
  await owner.revokeToken(items.find(({ participant }) => participant.name === "bob")?.id ?? "");
  await expectRefusal(bob, `login ${(await owner.createLink("bob")).url}`);

  const env = { CONSTELLATION_OPERATOR_TOKEN: server.operatorToken };
  await bob.ok(["recover"], { env });
  await bob.ok(["agent", "add"]);
});

test("a script cannot bring back a remote agent that was paused or removed, and can add others", async () => {
  const { ada, owner } = await signedInTeam(server);
  await ada.ok(["agent", "add", "ci", "--remote"]);
  await owner.updateAgent("ci", { paused: true });
  await Promise.all(["agent add CI --remote", "agent remove ci"].map((command) => expectRefusal(ada, command)));
  await owner.removeParticipant("ci");
  await Promise.all([
    expectRefusal(ada, "agent add ci --remote"),
    expectRefusal(ada, "agent host ci --instructions Answer"),
    ada.ok(["agent", "add", "nightly", "--remote"]),
  ]);

  await ada.ok(["agent", "add", "ci", "--remote"], AT_TERMINAL);
  await ada.ok(["agent", "add", "ci", "--remote"]);
});

test("an agent that only lost its token can be registered again by a script", async () => {
  const { bob, owner } = await signedInTeam(server);
  const { items } = await owner.tokens();
  await owner.revokeToken(items.find(({ participant }) => participant.name === bob.agent)?.id ?? "");
  expect((await bob.json(["agent", "add", "--machine"])).name).toBe(bob.agent);
});

test("the lists of who is who work on a machine whose agent was removed elsewhere", async () => {
  const { ada, bob, owner } = await signedInTeam(server);
  await owner.removeParticipant(bob.agent);
  const lists = ["members", "agent list", "agent usage", "whoami"].map((command) => bob.json(command.split(" ")));
  const [members, agents, usage, me] = await Promise.all(lists);
  expect(members.items.map(({ name }) => name)).toEqual(["ada", ada.agent, "bob"]);
  expect(agents.items).toMatchObject([{ name: ada.agent }]);
  expect(usage.agents).toEqual([]);
  expect(me.name).toBe("bob");
});

test("an invite, whose holder becomes a person, takes a terminal or a person's own token", async () => {
  const { ada, owner } = await signedInTeam(server);
  const { person, agents } = storedSignIn(ada);
  const script = (token: string) => new Machine({ CONSTELLATION_URL: server.url, CONSTELLATION_TOKEN: token });
  await expectRefusal(ada, "invite");
  expect((await script(agents[0].token).run(["invite"])).code).toBe(1);
  expect((await owner.invites()).items.filter(({ state }) => state === "open")).toEqual([]);

  expect(await ada.ok(["invite"], AT_TERMINAL)).toContain("/join#");
  expect(await script(person.token).ok(["invite"])).toContain("/join#");
});
