import { mkdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { Machine } from "../support/cli.js";
import { useServer } from "../support/server.js";
import { signedInTeam, storedSignIn } from "./team.js";

const server = useServer({ worker: false });
const team = () => signedInTeam(server);

const linkIn = (text: string) => /http\S+\/join#[\w-]+/.exec(text)?.[0] ?? "";

/** A server that is not Constellation, and remembers the tokens it was sent. */
async function stranger() {
  const tokens: unknown[] = [];
  const http = createServer((request, response) => {
    tokens.push(request.headers.authorization);
    response.writeHead(404).end();
  });
  await new Promise<void>((resolve) => http.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => void http.close());
  return { url: `http://127.0.0.1:${(http.address() as AddressInfo).port}`, tokens };
}

test("a taken handle, or a machine that is already in, leaves the invite usable", async () => {
  const { ada, bob } = await team();
  const url = linkIn(await ada.ok(["invite", "--role", "Admin"], { terminal: true }));
  const carol = new Machine();
  expect(await carol.run(["login", url, "--handle", "BOB"])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("--handle"),
  });
  expect((await bob.run(["login", url, "--handle", "bob2"])).stderr).toContain("already in");

  expect((await carol.json(["login", url, "--handle", "carol"])).person).toMatchObject({
    name: "carol",
    role: "admin",
  });
  expect(statSync(carol.home).mode & 0o777).toBe(0o700);
  expect(statSync(join(carol.home, "credentials.json")).mode & 0o777).toBe(0o600);
  expect(JSON.parse((await new Machine().run(["login", url, "--json"])).stderr).code).toBe("invite_invalid");
});

test("a link signs the same person in on another machine, as another agent; logout ends only that one", async () => {
  const { bob } = await team();
  const desk = new Machine();
  const { person, agent } = await desk.json(["login", linkIn(await bob.ok(["link"], { terminal: true }))]);
  expect(person.name).toBe("bob");
  expect(agent.name).not.toBe(bob.agent);

  const stored = storedSignIn(desk);
  await desk.ok(["logout"]);
  expect((await desk.run(["whoami"])).stderr).toContain("not signed in");
  for (const { token } of [stored.person, ...stored.agents]) {
    const env = { CONSTELLATION_URL: server.url, CONSTELLATION_TOKEN: token };
    expect(JSON.parse((await desk.run(["whoami", "--json"], { env })).stderr).code).toBe("unauthenticated");
  }
  expect((await bob.json(["whoami"])).name).toBe(bob.agent);
  expect(linkIn(await bob.ok(["open", "--no-browser"], { terminal: true }))).toContain(`${server.url}/join#`);
});

test("each checkout can be an agent, chosen by folder, and its path stays private", async () => {
  const { ada, bob } = await team();
  const checkout = join(ada.folder, "secret client", "billing");
  const [inside, beside] = [join(checkout, "src"), `${checkout}-old`];
  for (const folder of [inside, beside, join(checkout, ".git")]) mkdirSync(folder, { recursive: true });
  const nameIn = async (cwd: string, ...args: string[]) => (await ada.json(["whoami", ...args], { cwd })).name;

  expect(await ada.json(["agent", "add"], { cwd: inside })).toMatchObject({ name: "ada-billing", folder: checkout });
  expect([await nameIn(checkout), await nameIn(inside), await nameIn(beside)]).toEqual([
    "ada-billing",
    "ada-billing",
    ada.agent,
  ]);
  expect(await bob.ok(["agent", "list", "--json"])).not.toContain("secret");

  await ada.ok(["agent", "rename", "reviewer"], { cwd: inside });
  expect(await nameIn(beside, "--agent", "@ada/Reviewer")).toBe("reviewer");
  await ada.ok(["agent", "pause", "reviewer"]);
  expect((await ada.run(["--agent", "reviewer", "send", "general", "hi"])).code).toBe(3);
  await ada.ok(["agent", "resume", "reviewer"], { terminal: true });
  await ada.ok(["send", "general", "hi"], { cwd: inside });

  expect((await ada.run(["agent", "remove", "bob"])).code).toBe(2);
  await ada.ok(["agent", "remove", "reviewer"]);
  expect(await nameIn(inside)).toBe(ada.agent);
});

test("a removed machine agent can be registered again by a person", async () => {
  const { bob } = await team();
  await bob.ok(["agent", "remove", bob.agent]);
  expect((await bob.run(["inbox"], { terminal: true })).stdout).toContain("constellation agent add --machine");
  await bob.ok(["agent", "add", "--machine"], { terminal: true });
  await bob.ok(["send", "general", "back"]);
});

test("writers at the same moment lose none of each other's tokens", async () => {
  const { ada } = await team();
  const names = ["a1", "a2", "a3", "a4", "a5", "a6"];
  for (const name of names) mkdirSync(join(ada.folder, name));
  await Promise.all(names.map((name) => ada.ok(["agent", "add", name, "--folder", name])));
  for (const name of names) expect((await ada.json(["whoami", "--agent", name])).name).toBe(name);
});

test("one machine works in several workspaces, with the options typed anywhere", async () => {
  const { ada, workspace } = await team();
  writeFileSync(join(ada.home, "server.json"), JSON.stringify({ url: server.url }));
  writeFileSync(join(ada.home, "operator-token"), `${server.operatorToken}\n`);
  const created = await ada.json(["workspace", "create", "Side", workspace]);
  expect(created.person.name).toBe("ada");
  expect((await ada.json(["members"])).items).toHaveLength(2);

  for (const args of [
    ["--workspace", workspace, "--json", "members", "list"],
    ["members", "--workspace", workspace.toUpperCase(), "--json", "list"],
    ["members", "--json", "--workspace", workspace],
    ["members", "list", `--workspace=${workspace}`, "--json"],
  ]) {
    expect(JSON.parse(await ada.ok(args)).items).toHaveLength(4);
  }
  await ada.ok(["workspace", "use", workspace]);
  await ada.ok(["workspace", "set", "--name", "Renamed"]);
  const listed = await ada.ok(["workspace", "list", "--json"]);
  expect(JSON.parse(listed).items.find(({ current }) => current).name).toBe("Renamed");
  expect(listed).not.toContain("cst_");
});

test("no stored token goes to another server", async () => {
  const { ada } = await team();
  const other = await stranger();
  writeFileSync(join(ada.home, "server.json"), JSON.stringify({ url: server.url }));
  writeFileSync(join(ada.home, "operator-token"), server.operatorToken);
  for (const args of [["inbox"], ["invite", "list"], ["logout"], ["workspace", "create", "x"]]) {
    expect((await ada.run(args, { env: { CONSTELLATION_URL: other.url } })).code).toBe(1);
  }
  expect(other.tokens).toEqual([]);
  expect((await ada.run(["login", `${other.url}/join#csi_x`])).code).toBe(4);
  expect(other.tokens.filter(Boolean)).toEqual([]);
  await ada.ok(["inbox"], { env: { CONSTELLATION_URL: `${server.url}/` } });
});

test("an explicit token acts as its holder, and an agent's unlocks nothing of the person's", async () => {
  const { ada } = await team();
  const asAgent = { env: { CONSTELLATION_TOKEN: (await ada.ok(["agent", "add", "ci", "--remote"])).trim() } };
  expect((await ada.json(["send", "general", "built"], asAgent)).message.author.name).toBe("ci");
  expect((await ada.run(["send", "general", "x", "--as-person"], asAgent)).code).toBe(2);
  expect((await ada.run(["send", "general", "x", "--agent", ada.agent], asAgent)).code).toBe(2);
  expect((await ada.run(["link"], asAgent)).code).toBe(1);

  const issued = await ada.json(["token", "create", "my", "script"], { terminal: true });
  const script = new Machine({ CONSTELLATION_URL: server.url, CONSTELLATION_TOKEN: issued.token });
  expect((await script.json(["send", "general", "hi", "--as-person"])).message.author.name).toBe("ada");
  expect(await ada.ok(["token", "list"])).toContain("my script");
  await ada.ok(["token", "revoke", issued.id]);
  expect((await script.run(["whoami"])).code).toBe(1);
});

test("administration from a script names the agent in the audit trail, and from a terminal does not", async () => {
  const { ada, bob, owner } = await team();
  const latest = async () => (await ada.json(["audit", "--limit", "1"])).items[0];
  await ada.ok(["workspace", "set", "--name", "Scripted"]);
  expect(await latest()).toMatchObject({ person: "ada", agent: ada.agent });
  const { id } = await owner.createInvite();
  await ada.ok(["invite", "revoke", id], { terminal: true });
  expect(await latest()).toMatchObject({ person: "ada", agent: null });
  expect(await ada.ok(["invite", "list"])).toMatch(new RegExp(`${id} .* revoked`));

  expect((await bob.run(["invite"], { terminal: true })).code).toBe(1);
  expect(await ada.ok(["members", "role", "@Bob", "admin"])).toBe("bob is now an admin.\n");
  await bob.ok(["invite"], { terminal: true });
  await ada.ok(["members", "remove", "bob"]);
  expect((await bob.run(["inbox"])).code).toBe(1);
});

test("a damaged credentials file is named, not quoted or overwritten", async () => {
  const { ada } = await team();
  const file = join(ada.home, "credentials.json");
  const damaged = readFileSync(file, "utf8").replace('"token": "', '"token": ');
  writeFileSync(file, damaged);
  const { code, stderr } = await ada.run(["login", `${server.url}/join#csi_x`]);
  expect([code, stderr.includes(file), stderr.includes("cst_")]).toEqual([1, true, false]);
  expect(readFileSync(file, "utf8")).toBe(damaged);
});
