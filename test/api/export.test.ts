import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import type { ConstellationClient } from "../../client/index.js";
import { ExportLine } from "../../domain/schemas/export.js";
import { identify } from "../../operations/access/actor.js";
import { perform } from "../../operations/perform.js";
import { exportAll } from "../../operations/workspaces/export.js";
import { Machine } from "../support/cli.js";
import { useServer } from "../support/server.js";

const server = useServer({ worker: false });

async function exported(client: ConstellationClient) {
  const lines = [];
  for await (const line of client.export()) lines.push(ExportLine.parse(line));
  return { lines, of: (wanted: string) => lines.filter(({ type }) => type === wanted).map(({ data }) => data) };
}

test("it holds all that the caller may read, in order and past a page, with the bundles' bytes", async () => {
  const team = await server.team();
  const [ada, bob] = [team.owner, await team.asPerson("bob")];
  await Promise.all(
    Array.from({ length: 205 }, (_, number) => ada.send("general", { text: `línea\n\u2028${number}` })),
  );
  const base64 = Buffer.alloc(300_000, Buffer.from([0, 255, 10])).toString("base64");
  const files = [{ path: "a.bin", content: base64, encoding: "base64" as const }];
  const { bundle } = await ada.shareBundle("general", { title: "files", files });
  await ada.createTask("general", { text: "do it" });
  await bob.createChannel({ name: "hidden", private: true });
  await bob.shareBundle("hidden", { title: "classified", files: [{ path: "classified.txt", content: "x" }] });
  await bob.createTask("hidden", { text: "classified" });

  const { lines, of } = await exported(ada);
  expect(lines[0]).toMatchObject({ type: "export", data: { by: "ada", workspace: { id: team.id } } });
  expect(lines.at(-1)).toEqual({ type: "end", data: { lines: lines.length - 1 } });
  expect(of("participant").map(({ name }) => name)).toEqual(["ada", "bob"]);
  expect(of("message").map(({ seq }) => seq)).toEqual(Array.from({ length: 207 }, (_, index) => index + 1));
  expect([of("bundle"), of("file")]).toEqual([[bundle], [{ bundleId: bundle.id, path: "a.bin", base64 }]]);
  expect(of("task")).toMatchObject([{ title: "do it" }]);
  expect(JSON.stringify(lines)).not.toContain("classified");
  expect((await exported(bob)).of("file")).toHaveLength(2);
});

test("a task comes after its channel and its messages, also if they were written during the export", async () => {
  const team = await server.team();
  const [ada, bot] = [team.owner, await team.asAgent("bot")];
  const { task } = await ada.createTask("general", { text: "Before" });
  await ada.createChannel({ name: "last" });
  const { services } = server;
  const caller = await identify(services.db, ada.token);
  const lines = [];
  for await (const line of await perform({ services, operation: exportAll, caller }, {})) {
    lines.push(line);
    if (line.data.name !== "last") continue;
    await bot.claimTask(task.id);
    await bot.finishTask(task.id, { text: "Its result" });
    await ada.createChannel({ name: "new" });
    for (const channel of ["general", "new"]) await ada.createTask(channel, { text: `During, in ${channel}` });
  }
  expect(lines.slice(3, -1).map(({ type, data }) => `${type} ${data.name ?? data.text ?? data.title}`)).toEqual([
    "channel general",
    "message Before",
    "channel last",
    "message Its result",
    "message During, in general",
    "channel new",
    "message During, in new",
    "task Before",
    "task During, in general",
    "task During, in new",
  ]);
});

test("it is cut, and says so, when its token is revoked on the way", async () => {
  const team = await server.team();
  const bot = await team.asAgent("bot");
  // More than the sockets hold, so the server is still at it when the first line is read.
  const content = "plain words\n".repeat(400_000);
  await bot.shareBundle("general", { title: "large", files: [..."abcdef"].map((path) => ({ path, content })) });
  const lines = bot.export();
  await lines.next();
  await team.owner.removeParticipant("bot");
  const readOn = async () => {
    for await (const { type } of lines) expect(type).not.toBe("end");
  };
  await expect(readOn()).rejects.toMatchObject({ code: "unavailable" });
});

test("the command writes a private file or standard output, and replaces nothing", async () => {
  const { owner } = await server.team();
  await owner.send("general", { text: "héllo \u009b31m" });
  const machine = new Machine({ CONSTELLATION_URL: server.url, CONSTELLATION_TOKEN: owner.token });
  expect(await machine.ok(["export", "all.jsonl"])).toContain("1 message and 0 bundles");
  const file = join(machine.folder, "all.jsonl");
  for (const text of [readFileSync(file, "utf8"), await machine.ok(["export"])]) {
    const lines = text
      .trimEnd()
      .split("\n")
      .map((line) => JSON.parse(line));
    expect(lines.slice(1)).toEqual((await exported(owner)).lines.slice(1));
    expect(text).not.toContain("\u009b");
  }
  expect(statSync(file).mode & 0o777).toBe(0o600);
  expect((await machine.run(["export", "all.jsonl"])).stderr).toContain("exists already");
  expect((await machine.run(["export", "no/folder.jsonl"])).stderr).toContain("ENOENT");
  expect((await machine.run(["export", "b.jsonl"], { env: { CONSTELLATION_TOKEN: "cst_wrong" } })).code).toBe(1);
  expect(readdirSync(machine.folder).filter((name) => name.includes("jsonl"))).toEqual(["all.jsonl"]);
});
