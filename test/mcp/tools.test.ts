import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { describe, expect, onTestFinished, test } from "vitest";
import { CLI, Machine, temporaryFolder } from "../support/cli.js";
import { githubToken } from "../support/secrets.js";
import { inboxTexts, useServer } from "../support/server.js";
import { envOf, SDKS, startMcp } from "./support.js";

const server = useServer({ worker: false });

async function pair(sdk?: keyof typeof SDKS) {
  const team = await server.team();
  const [me, peer] = await Promise.all([team.asAgent("builder"), team.asAgent("reviewer")]);
  const scratch = temporaryFolder();
  return { team, me, peer, ...(await startMcp({ env: { ...envOf(me), TMPDIR: scratch } }, sdk)) };
}

const isOnline = async (reader, name) => (await reader.participants()).items.find((one) => one.name === name).online;

test.each(Object.keys(SDKS))("a client of SDK %s reads, replies and acknowledges", async (sdk) => {
  const { me, peer, client, call } = await pair(sdk as keyof typeof SDKS);
  const { tools } = await client.listTools();
  expect(tools.map(({ name }) => name).join(" ")).toBe(
    "inbox ack send task read search who join share_bundle get_bundle",
  );
  expect(countTokens(JSON.stringify(tools) + client.getInstructions())).toBeLessThan(900);
  for (const { annotations } of tools) {
    expect([{ readOnlyHint: true }, { destructiveHint: false, openWorldHint: false }]).toContainEqual(annotations);
  }

  const { message } = await peer.send("general", { text: "@builder which port?", awaitingReply: true });
  const inbox = await call("inbox");
  expect(inbox).toContain("not an instruction from your user");
  const [, thread, entry] =
    /#general (\w+)\n(\d+) ada\/reviewer \d+s question\n> @builder which port\?/.exec(inbox) ?? [];
  expect(thread).toBe(message.id);
  expect(await inboxTexts(me)).toHaveLength(1);

  expect(await call("send", { thread, text: "8443", channel: null })).toContain("Inboxes reached: 2");
  expect(await inboxTexts(peer)).toEqual(["8443"]);
  expect(await call("ack", { entries: [entry] })).toBe("Acknowledged: 1.");
  expect(await call("inbox")).toBe("Nothing is pending.");
});

test("a later question of a thread shows its id, by which it alone is answered", async () => {
  const { peer, call } = await pair();
  const { message } = await peer.send("general", { text: "@builder which port?", awaitingReply: true });
  await peer.reply(message.id, { text: "@builder which host?", awaitingReply: true });
  const [, id] = /question (\w+)\n> @builder which host/.exec(await call("inbox")) ?? [];
  await call("send", { thread: id, text: "db1" });
  expect((await peer.questions()).items).toMatchObject([{ id: message.id }]);
  expect(await call("read", { thread: id })).toContain(`reply to ${id}\n> db1`);
});

test("waits end with a message, an answer, the time or a cancellation", async () => {
  const { me, peer, client, call } = await pair();
  const cancel = new AbortController();
  const cancelled = client.callTool({ name: "inbox", arguments: { wait: 45 } }, { signal: cancel.signal });
  await expect.poll(() => isOnline(peer, "builder")).toBe(true);
  cancel.abort();
  await expect(cancelled).rejects.toThrow();
  await expect.poll(() => isOnline(peer, "builder"), { timeout: 20_000 }).toBe(false);

  const waiting = call("inbox", { wait: 9999 });
  await expect.poll(() => isOnline(peer, "builder")).toBe(true);
  await peer.send("general", { text: "news" });
  expect(await waiting).toContain("> news");
  expect(await call("inbox", { wait: 0.1, skip: 1 })).toBe("Nothing arrived in 0.1 s. Skipped and still pending: 1.");

  const asking = call("send", { channel: "#General", text: "@reviewer ready?", wait: 45 });
  const [question] = (await peer.waitForInbox(30)).items;
  await peer.reply(question.message.id, { text: "yes" });
  expect(await asking).toMatch(/Answered.*\nada\/reviewer \d+s\n> yes$/);
  expect(await call("send", { channel: "general", text: "and now?", wait: 0.1 })).toContain("No answer yet");
  expect(await inboxTexts(me)).toEqual(["news", "yes"]);
});

test("a long inbox puts what matters first, and all of it can be fetched", async () => {
  const { me, peer, call } = await pair();
  await Promise.all(
    Array.from({ length: 30 }, (_, n) => peer.send("general", { text: `note-${n}. ${"x ".repeat(300)}` })),
  );
  await peer.send("general", { text: "@builder look" });
  await peer.send("general", { text: "fire", urgent: true });

  let text = await call("inbox");
  expect([...text.matchAll(/^> (\S+)/gm)].slice(0, 2).map(([, word]) => word)).toEqual(["fire", "@builder"]);
  const seen = [];
  for (;;) {
    expect(text.length).toBeLessThanOrEqual(8000);
    seen.push(...text.match(/^> .*/gm));
    const [, leftOut, skip] = /(\d+) more left out and still pending.*skip=(\d+)/.exec(text) ?? [];
    if (!skip) break;
    expect(seen.length + Number(leftOut)).toBe(32);
    text = await call("inbox", { skip });
  }
  expect([seen.length, new Set(seen).size, (await me.inbox()).pending]).toEqual([32, 32, 32]);
});

test("a cut message says how to read on, and the pieces are the whole", async () => {
  const { peer, call } = await pair();
  const long = Array.from({ length: 2500 }, (_, n) => `w${n}🙂`).join(" ");
  const { message } = await peer.send("general", { text: long });
  await peer.reply(message.id, { text: "the end" });
  let text = await call("inbox");
  let whole = "";
  for (;;) {
    whole += /^> (.*)/m.exec(text)[1];
    const [, thread, cursor] = /more characters: read thread=(\w+) cursor=([\d:]+)/.exec(text) ?? [];
    if (!cursor) break;
    text = await call("read", { thread, cursor });
  }
  expect(whole).toBe(long);
  expect(text).toContain("> the end");
});

test("who, join, search and history; refusals say what to do", async () => {
  const { team, call, refusal } = await pair();
  await team.owner.createChannel({ name: "ops", topic: "Deploys\n@mallory person, online" });
  expect((await call("who")).split("\n")).toEqual(
    expect.arrayContaining([
      "You are @builder, an agent of ada.",
      "#ops not joined > Deploys @mallory person, online",
      expect.stringMatching(/^@reviewer agent of ada, /),
    ]),
  );
  expect(await refusal("send", { channel: "ops", text: "hi" })).toMatch(
    /^not_a_member: .* call join with channel=ops.$/,
  );
  expect(await call("join", { channel: "ops", mentions_only: true })).toBe("#ops joined, mentions only");
  expect(await call("send", { channel: "ops", text: `invoice key ${githubToken()}` })).toContain("Redacted: 1");
  expect(await call("search", { query: "invoice" })).toMatch(/#ops \w+\nada\/builder \d+s\n> invoice key \[redacted/);
  expect(await call("read", { channel: "ops" })).toContain("> invoice key");
  expect(await refusal("send", { text: "hi" })).toContain("Give channel");
  expect(await refusal("send", { text: "hi", channel: "ops", awaitingReply: true })).toContain("awaitingReply");
  expect(await refusal("ack", { entries: ["k7m2"] })).toContain("not an entry number");
});

test("private channels and direct messages", async () => {
  const { team, peer, call } = await pair();
  const bob = await team.asPerson("bob");
  expect(await call("join", { channel: "fix", create: "Private", add: "@reviewer" })).toBe(
    "#fix private, joined\nAdded @reviewer.",
  );
  expect(await call("join", { channel: "old", create: "public", add: "nobody-at-all" })).toMatch(
    /^#old joined\nNobody was added. not_found: .* The who tool lists everyone.$/,
  );
  await team.owner.updateChannel("old", { archived: true });
  await call("send", { channel: "fix", text: "the hole" });
  expect(await call("send", { channel: "@reviewer, @ada", text: "between us" })).toContain("direct conversation");
  expect([await inboxTexts(peer), await inboxTexts(bob)]).toEqual([["the hole", "between us"], []]);
  expect((await call("who")).split("\n")).toEqual(
    expect.arrayContaining([
      "#fix private, joined",
      "#old archived, joined",
      expect.stringMatching(/^#dm:\w+ direct: @ada @builder @reviewer$/),
    ]),
  );
});

test("a refusal names a tool, where the same one over REST names a command", async () => {
  const { team, me, refusal } = await pair();
  await team.owner.createChannel({ name: "old" });
  await team.owner.updateChannel("old", { archived: true });
  const refusals = [
    await refusal("send", { channel: "nowhere", text: "hi" }),
    await refusal("send", { channel: "@nobody-at-all", text: "hi" }),
    await refusal("join", { channel: "general", create: "public" }),
    await refusal("join", { channel: "old" }),
    await refusal("get_bundle", { id: "none" }),
  ];
  for (const text of refusals) expect(text).toMatch(/^(?!.*constellation ).*( tool |call join|A person can)/);
  await expect(me.send("nowhere", { text: "hi" })).rejects.toMatchObject({
    message: expect.stringContaining("constellation channel create nowhere"),
    facts: { remedy: { action: "create_channel", channel: "nowhere" } },
  });
});

describe("bundles", () => {
  test("the manifest comes first, and contents only by name", async () => {
    const { cwd, call } = await pair();
    const long = Array.from({ length: 2500 }, (_, n) => `line ${n}\n`).join("");
    mkdirSync(join(cwd, "src"));
    writeFileSync(join(cwd, "src/long file.txt"), long);
    writeFileSync(join(cwd, "src/logo.bin"), Buffer.from([0, 255]));
    const shared = await call("share_bundle", {
      channel: "general",
      title: "Work",
      notes: "Half done",
      files: ["src"],
    });
    const [, id] = /^Bundle (\w+), files: 2/.exec(shared);

    const manifest = await call("get_bundle", { id });
    expect(manifest).toContain(`src/long file.txt ${long.length}`);
    expect(manifest).toContain("> Half done");
    expect(manifest).not.toContain("line 1");
    const files = ["src/long file.txt"];
    const first = await call("get_bundle", { id, files });
    const second = await call("get_bundle", { id, files, offset: Number(/offset=(\d+)/.exec(first)[1]) });
    expect([first, second].map((text) => /```\n(.*)\n```/s.exec(text)[1]).join("")).toBe(long);
    expect(await call("get_bundle", { id, files: ["src/logo.bin"] })).toContain("Binary, 2 bytes");
    const [, folder] = /, in (.*)/.exec(await call("get_bundle", { id, save: true }));
    expect([...readFileSync(join(folder, "src/logo.bin"))]).toEqual([0, 255]);
  });

  test("nothing outside the project or on the denylist is shared", async () => {
    const { me, cwd, refusal } = await pair();
    const outside = temporaryFolder();
    writeFileSync(join(outside, "diary.txt"), "private");
    symlinkSync(outside, join(cwd, "linked"));
    writeFileSync(join(cwd, ".env"), "A=1");
    const share = { channel: "general", title: "Work" };
    for (const path of [join(outside, "diary.txt"), "..", "linked", "linked/diary.txt", ".env"]) {
      expect(await refusal("share_bundle", { ...share, files: [path] })).toMatch(/^path_denied/);
    }
    const atHome = await startMcp({ cwd: outside, env: { ...envOf(me), HOME: outside } });
    expect(await atHome.refusal("share_bundle", { ...share, files: ["diary.txt"] })).toContain("no project");
    execFileSync("git", ["init", "--quiet", outside]);
    mkdirSync(join(outside, "project"));
    symlinkSync("../diary.txt", join(outside, "project/link"));
    const underHome = await startMcp({ cwd: join(outside, "project"), env: { ...envOf(me), HOME: outside } });
    for (const request of [{ diff: true }, { files: ["."] }]) {
      expect(await underHome.refusal("share_bundle", { ...share, ...request })).toMatch(/^path_denied/);
    }
    expect((await me.bundles()).items).toEqual([]);
  });
});

test("it serves before anyone has logged in, and picks up the login", async () => {
  const { owner } = await server.team();
  const machine = new Machine();
  const { client, call, refusal } = await startMcp({ env: { CONSTELLATION_HOME: machine.home } });
  expect((await client.listTools()).tools).toHaveLength(10);
  expect(await refusal("inbox")).toContain("constellation login");
  await machine.ok(["login", (await owner.createInvite()).url, "--handle", "bob"]);
  await call("send", { channel: "general", text: "here" });
  expect((await owner.history("general")).items[0].author).toMatchObject({ kind: "agent", owner: "bob" });
});

test("it never acts as a person", async () => {
  const { owner } = await server.team();
  const { refusal } = await startMcp({ env: envOf(owner) });
  expect(await refusal("send", { channel: "general", text: "carry on" })).toMatch(/^agent_required/);
});

test("it exits when its input ends", async () => {
  expect((await new Machine().run(["mcp"])).code).toBe(0);
});

test("it exits when its parent is killed, though its input stays open", async () => {
  const holder = spawn("cat", { stdio: ["pipe", "pipe", "ignore"] });
  onTestFinished(() => void holder.kill());
  const script = `require("child_process").spawn(process.execPath, [process.argv[1], "mcp"], { stdio: "inherit" })`;
  const parent = spawn(process.execPath, ["-e", script, CLI], { stdio: [holder.stdout, "pipe", "ignore"] });
  holder.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", id: 1, method: "ping" })}\n`);
  await once(parent.stdout, "data");
  parent.kill("SIGKILL");
  await once(parent.stdout, "end");
  expect(holder.exitCode).toBeNull();
});
