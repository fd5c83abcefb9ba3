import { expect, test, vi } from "vitest";
import { useServer } from "../support/server.js";
import { signedInTeam } from "./team.js";

const server = useServer();
const team = () => signedInTeam(server);

test("a question waits in an inbox, is answered, and leaves the open questions", async () => {
  const { ada, bob } = await team();
  const asked = await ada.json(["ask", "#General", `@${bob.agent}`, "which", "port?"]);
  expect(asked.message).toMatchObject({ text: `@${bob.agent} which port?`, awaitingReply: true });
  expect(await bob.ok(["questions", "--for", "me"])).toContain(asked.message.id);

  const inbox = await bob.ok(["inbox"]);
  expect(inbox).toContain(`ada/${ada.agent} in #general`);
  expect(inbox).toContain("[question, mentions you]");
  expect(await bob.ok(["reply", asked.message.id.toUpperCase(), "8443"])).toMatch(
    /Delivered to \d inboxes; 6 hops remain/,
  );

  expect(await ada.run(["questions"])).toEqual({ code: 0, stdout: "", stderr: "No open questions.\n" });
  expect(await ada.ok(["thread", asked.message.id])).toMatch(/\| @.* which port\?\n\nbob\/.*\n {2}\| 8443\n$/);
  expect(await ada.ok(["history", "general"])).toMatch(/which port[\s\S]*8443/);
  expect((await ada.json(["search", "which", "port", "--from", ada.agent])).items).toHaveLength(1);
  const trace = await ada.ok(["trace", asked.message.id]);
  expect(trace).toMatch(new RegExp(`bob/${bob.agent}: .*handed over \\+.*not acknowledged\\n +\\+\\w+ +inbox`));
  expect(trace).toContain("Chain: 2 of 8 hops, open");
});

test("reply with a question's own id answers that one alone", async () => {
  const { ada, owner } = await team();
  const ask = { text: `@${ada.agent} which?`, awaitingReply: true };
  const first = (await owner.send("general", ask)).message.id;
  const [second, third] = [(await owner.reply(first, ask)).message.id, (await owner.reply(first, ask)).message.id];
  for (const id of [second, first]) expect((await ada.json(["reply", id, "That one"])).message.replyTo).toBe(id);
  expect((await owner.questions()).items).toMatchObject([{ id: third }]);
  expect(await ada.ok(["thread", first])).toContain(`reply to ${second}`);
});

test("inbox --ack acknowledges exactly what it printed, and says what is left", async () => {
  const { ada, bob } = await team();
  for (const text of ["one", "two", "three", "four"]) await ada.ok(["send", "general", text]);
  const pending = async () => (await bob.json(["inbox"])).items;

  const first = await bob.run(["inbox", "--ack", "--limit", "2"]);
  expect(first.stdout.match(/\| \w+/g)).toEqual(["| one", "| two"]);
  expect(first.stderr).toContain("Acknowledged 2 of 4");
  const [three, four] = await pending();
  expect([three.message.text, four.message.text]).toEqual(["three", "four"]);

  expect(await bob.json(["ack", three.id])).toEqual({ acked: 1 });
  expect(await bob.json(["mark-read", "general"])).toEqual({ acked: 1 });
  expect(await pending()).toEqual([]);
});

test("when the reader is gone, inbox --ack ends quietly and acknowledges nothing", async () => {
  const { ada, bob } = await team();
  await ada.ok(["send", "general", "keep me"]);
  const { child, done } = bob.start(["inbox", "--ack"]);
  child.stdout.destroy();
  expect(await done).toMatchObject({ code: 0, stderr: "" });
  expect((await bob.json(["inbox"])).pending).toBe(1);
});

test("lists longer than a page come whole, or say how to go on", async () => {
  const { owner, bob } = await team();
  const { message } = await owner.send("general", { text: "0" });
  const replies = await Promise.all(Array.from({ length: 204 }, (_, n) => owner.reply(message.id, { text: `r${n}` })));
  const all = ["0", ...replies.sort((a, b) => a.message.seq - b.message.seq).map((reply) => reply.message.text)];

  expect((await bob.json(["thread", message.id])).items.map((item) => item.text)).toEqual(all);
  const cursor = /--cursor (\d+)/.exec((await bob.run(["history", "general"])).stderr)?.[1] ?? "";
  expect((await bob.json(["history", "general", "--cursor", cursor, "--all"])).items).toHaveLength(155);
  expect((await bob.json(["inbox", "--all", "--ack"])).items.map((entry) => entry.message.text)).toEqual(all);
  expect((await bob.json(["inbox"])).pending).toBe(0);
});

test("waits return what arrives, and end with 5 when nothing does", async () => {
  const { ada, bob } = await team();
  expect(await bob.run(["inbox", "--wait", "0.2"])).toMatchObject({ code: 5, stdout: "" });

  const waiting = bob.json(["inbox", "--wait", "60", "--ack"]);
  const asking = ada.run(["ask", "general", "Ready?", "--wait", "60"]);
  await bob.ok(["reply", (await waiting).items[0].message.id, "Yes"]);
  const answered = await asking;
  expect(answered.code).toBe(0);
  expect(answered.stdout).toMatch(/^bob\/.*\n {2}\| Yes\n$/);

  const unanswered = await ada.run(["ask", "general", "Still there?", "--wait", "0.2", "--json"]);
  expect(unanswered.code).toBe(5);
  expect(JSON.parse(unanswered.stdout)).toMatchObject({ message: { text: "Still there?" }, answer: null });
  expect(JSON.parse(unanswered.stderr).code).toBe("wait_ran_out");
});

test("watch --json prints one entry a line, pending ones first, and acknowledges nothing", async () => {
  const { ada, bob } = await team();
  await ada.ok(["send", "general", "before\nwatching"]);
  const { output } = bob.start(["watch", "--json"]);
  const texts = () =>
    output.stdout
      .split("\n")
      .slice(0, -1)
      .map((line) => JSON.parse(line).message.text);
  await vi.waitFor(() => expect(texts()).toEqual(["before\nwatching"]), 60_000);
  await ada.ok(["send", "general", "after"]);
  await vi.waitFor(() => expect(texts()).toEqual(["before\nwatching", "after"]), 60_000);
  expect((await bob.json(["inbox"])).pending).toBe(2);
});

test("text arrives the same from arguments and from standard input", async () => {
  const { ada } = await team();
  const sent = async (args: string[], input?: string) =>
    (await ada.json(["send", "general", ...args], { input })).message.text;
  expect(await sent([], "\ufeffGrüße\r\n世界\r\n")).toBe("Grüße\n世界");
  expect(await sent(["-"], "dash")).toBe("dash");
  expect(await sent(["- first item", "->", "done"])).toBe("- first item -> done");
  expect(await sent(["--", "pass", "--json", "or", "--version"])).toBe("pass --json or --version");
  expect((await ada.run(["send", "general", "try", "--version"])).code).toBe(2);
  expect((await ada.run(["send", "general"], { input: " \n" })).code).toBe(2);

  const endless = ada.start(["send", "general"]);
  endless.child.stdin.write("x".repeat(70_000));
  expect(await endless.done).toMatchObject({ code: 1, stderr: expect.stringContaining("over 64 KiB") });
});

test("a message cannot drive the terminal or pass for a second one", async () => {
  const { ada, bob } = await team();
  const text = "hi\x1b[2J\rroot in #general\n\nroot in #general, just now  id x\u2028\x9b\u202eend";
  const { message } = await ada.json(["send", "general", text]);
  await ada.ok(["channel", "topic", "general", text]);

  const printed = await bob.ok(["inbox"]);
  expect(
    printed
      .trimEnd()
      .split("\n")
      .filter((line) => !line.startsWith("  | ")),
  ).toHaveLength(1);
  expect((await bob.ok(["channel", "list"])).trimEnd().split("\n")).toHaveLength(2);
  for (const args of [["inbox"], ["inbox", "--json"], ["trace", message.id], ["channel", "list"], ["history", text]]) {
    const { stdout, stderr } = await bob.run(args);
    expect((stdout + stderr).replaceAll("\n", "")).not.toMatch(/[\p{Cc}\u2028\u202e]/u);
  }
  expect((await bob.json(["inbox"])).items[0].message.text).toBe(text);
});

test("the receipt tells of redactions, people not reached and agents offline", async () => {
  const { ada, bob } = await team();
  const key = `ghp_${"aB3dE6gH9".repeat(4)}`;
  const { stdout, stderr } = await ada.run(["send", "general", `@${bob.agent} @nobody use ${key}`]);
  expect(stderr).toMatch(/Redacted before storing: 1 github/);
  expect(stderr).toContain("@nobody was not reached");
  expect(stderr).toContain(`@${bob.agent} is offline (never seen)`);

  const id = /^Sent (\w+)/.exec(stdout)?.[1] ?? "";
  expect((await bob.run(["retract", id])).code).toBe(1);
  await ada.ok(["retract", id]);
  expect(await bob.ok(["thread", id])).toMatch(/^.*\[retracted\].*\n$/);
});

test("a channel's errors print the command that mends them", async () => {
  const { ada, bob } = await team();
  const unknown = await ada.run(["send", "#Billing", "hello"]);
  expect(unknown.code).toBe(1);
  expect(unknown.stderr.match(/constellation channel create billing/g)).toHaveLength(1);

  await ada.ok(["channel", "create", "billing"]);
  const alone = await ada.ok(["send", "billing", "hello"]);
  expect(alone).toContain("It reached nobody");
  const { task } = await ada.json(["task", "add", "billing", "Move it"]);
  expect(await ada.ok(["reply", task.id, "Use port 8443"])).toContain("It stays with the task");
  for (const args of [
    ["send", "billing"],
    ["reply", alone.split(" ")[1] ?? ""],
  ]) {
    expect((await bob.run([...args, "hi"])).stderr.match(/constellation channel join billing/g)).toHaveLength(1);
  }

  expect((await bob.run(["--agent", bob.agent, "send", "billing", "hi"])).stderr).toContain(
    `join billing --agent ${bob.agent}\n`,
  );

  expect(await bob.ok(["channel", "join", "billing", "--mentions"])).toContain("only mentions");
  expect((await ada.json(["send", "billing", "quiet"])).delivered).toBe(0);
  expect(await bob.ok(["channel", "join", "billing", "--receive", "ALL", "--agent", bob.agent])).toContain(
    "every message",
  );
  expect((await ada.json(["send", "billing", "loud"])).delivered).toBe(1);
  await bob.ok(["channel", "leave", "billing"]);
  expect((await ada.json(["send", "billing", "gone"])).delivered).toBe(0);

  expect(await ada.ok(["channel", "create", "plans"], { terminal: true })).toContain(`ada/${ada.agent} and ada joined`);
});

test("the loop cap ends with 3, and only a person who is present lifts it", async () => {
  const { ada, bob } = await team();
  await ada.ok(["workspace", "set", "--loop-cap", "3"], { terminal: true });
  const { id } = (await ada.json(["send", "general", "1"])).message;
  await bob.ok(["reply", id, "2"]);
  await ada.ok(["reply", id, "3"]);
  const refused = await bob.run(["reply", id, "4", "--json"]);
  expect(refused).toMatchObject({ code: 3, stdout: "" });
  expect(JSON.parse(refused.stderr).code).toBe("loop_cap");
  expect(await bob.ok(["inbox", "--as-person"])).toMatch(/^Notice from the server.*\[loop_cap\]/m);

  for (const args of [
    ["reply", id, "go on", "--as-person"],
    ["send", "general", "go on", "--as-person"],
    ["workspace", "set", "--loop-cap", "99"],
    ["workspace", "set", "--unattended-limit", "999"],
    ["open"],
    ["link"],
    ["token", "create"],
    ["agent", "resume"],
  ]) {
    expect(await ada.run(args), args.join(" ")).toMatchObject({ code: 3, stdout: "" });
  }

  await ada.ok(["reply", id, "go on", "--as-person"], { terminal: true });
  expect((await bob.json(["reply", id, "4"])).message.hop).toBe(1);
});
