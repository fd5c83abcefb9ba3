import { execFile } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { renderMessages } from "../../domain/digest/messages.js";
import { CLI, Machine } from "../support/cli.js";
import { useServer } from "../support/server.js";
import { signedInTeam, storedSignIn } from "./team.js";

const server = useServer({ worker: false });
const AT_TERMINAL = { terminal: true };
const words = (command: string) => command.split(" ");
const script = (token: string) => new Machine({ CONSTELLATION_URL: server.url, CONSTELLATION_TOKEN: token });

test("a private channel is made, marked, opened to someone, closed to them and archived", async () => {
  const { ada, bob, owner } = await signedInTeam(server);
  expect(await bob.ok(words("channel create sec --private"))).toBe(
    `Created #sec (private); bob and bob/${bob.agent} joined.\n`,
  );
  expect(await bob.ok(words("send sec The hole"))).toContain("to #sec (private).");
  expect(await ada.ok(words("channel list"))).not.toContain("sec");
  expect(await ada.ok(words("channel list --as-person"))).toMatch(/#sec \(private\) +no access +2/);
  expect(await ada.ok(words("channel members sec"), AT_TERMINAL)).toContain(`bob/${bob.agent}`);
  expect((await ada.run(words("channel add sec ada --as-person"))).stderr).toContain("There is no channel #sec");

  for (const command of ["channel add sec ada", "channel add sec ada --as-person"])
    expect((await bob.run(words(command))).stderr).toContain("Only a person can add ada to #sec");
  await bob.ok(["channel", "add", "#Sec", "@Ada", ada.agent], AT_TERMINAL);
  expect(await ada.ok(words("history sec"))).toMatch(/in #sec \(private\), .*\n.*The hole/);
  expect(renderMessages((await owner.history("sec")).items)).toMatch(/^#sec \(private\) \w+\n/);
  expect(await bob.ok(words("channel remove #Sec ada"))).toBe("ada is out of #sec.\n");
  expect((await ada.run(words("history sec"))).code).toBe(1);

  await ada.ok(words("channel archive sec"));
  expect(await bob.ok(words("channel list"))).toContain("#sec (private) (archived)");
  expect((await bob.run(words("send sec More"))).stderr).toContain("constellation channel unarchive sec");
  await bob.ok(words("channel unarchive sec"));
  await bob.ok(words("send sec More"));
});

test("a direct conversation is written to and read by its participants' names", async () => {
  const { ada, bob, owner } = await signedInTeam(server);
  const pair = `dm @${ada.agent},@bob`;
  await owner.createChannel({ name: "bob" });
  const sent = await ada.json(["send", " @Bob", "For you"]);
  await ada.ok(["ask", `@bob,@${bob.agent}`, "For both?"]);

  const [mine, theirs, asOwner, inbox, listed, trace, none, empty] = await Promise.all([
    ada.ok(words("history @bob")),
    bob.ok(words(`history @ada/${ada.agent} --as-person`)),
    ada.ok(words(`history @${ada.agent},@bob --as-person`)),
    bob.ok(words(`inbox --channel @bob,@${ada.agent}`)),
    ada.ok(words("channel list --as-person")),
    ada.ok(["trace", sent.message.id]),
    ada.run(words("history @bob --as-person")),
    ada.run(words("send @ Hello")),
  ]);
  for (const history of [mine, theirs, asOwner]) {
    expect(history).toContain(`in ${pair}, `);
    expect(history).not.toContain("For both?");
  }
  expect(inbox).toContain(`in ${pair},@${bob.agent}, `);
  expect(listed).toMatch(new RegExp(`${pair} +read only`));
  expect(trace + listed).not.toContain("dm:");
  expect(renderMessages([sent.message])).toContain(`${pair} ${sent.message.id}\n`);
  expect(none).toMatchObject({ code: 1, stderr: expect.stringContaining("ada has no direct conversation with bob") });
  expect(empty.code).toBe(2);
  expect((await owner.history("bob")).items).toEqual([]);
});

test("a guest is invited, logs in and works in their channel, and hears of no other", async () => {
  const { ada, owner } = await signedInTeam(server);
  await ada.ok(words("channel create billing"));
  const admin = script(storedSignIn(ada).person.token);
  const url = (await admin.ok(words("invite --role guest --channel billing --label Auditor"))).trim();
  expect(await ada.ok(words("invite list"))).toMatch(/guest .* open.* #billing +Auditor/);

  const cy = new Machine();
  const login = await cy.run(["login", url, "--handle", "cy"]);
  expect(login).toMatchObject({ code: 0, stderr: "Next: constellation send billing Hello\n" });
  const commands = ["send billing Hello", "whoami", "channel list", "members", "agent add", "agent list", "token list"];
  for (const { code, stdout, stderr } of await Promise.all(commands.map((command) => cy.run(words(command))))) {
    expect([code, stdout + stderr]).toEqual([0, expect.not.stringMatching(/general|bob/)]);
  }

  const late = await owner.createInvite({ role: "guest", channels: ["billing"] });
  await owner.updateChannel("billing", { archived: true });
  const lone = await new Machine().run(["login", late.url, "--handle", "di"]);
  expect(lone).toMatchObject({ code: 0, stderr: expect.stringContaining("constellation channel add CHANNEL di") });
});

test("a post-only token that expires sends, shares and says whose it is, and reads nothing", async () => {
  const { ada } = await signedInTeam(server);
  await ada.ok(words("channel create builds"));
  const ci = script((await ada.ok(words("agent add ci --remote --post-only builds --expires-in 30d"))).trim());
  const admin = script(storedSignIn(ada).person.token);
  await admin.ok(words("token create notes --expires-in 90m --post-only builds general"));
  writeFileSync(join(ci.folder, "log.txt"), "Passed\n");

  const [list, me, ...outcomes] = await Promise.all([
    ada.ok(words("token list")),
    ci.ok(["whoami"]),
    ci.run(words("send builds Green")),
    ci.run(words("bundle share builds --title Log --file log.txt")),
    ci.run(words("send general Green")),
    ci.run(words("history builds")),
    ada.run(words("agent add local --post-only builds")),
    admin.run(words("token create --expires-in 30")),
  ]);
  expect(list).toMatch(/ada\/ci .* in 30d +post only #builds/);
  expect(list).toMatch(/ in (1h|\d\dm) +post only #general #builds +notes/);
  expect(me).toMatch(/ada\/ci[\s\S]*post only/);
  expect(outcomes.map(({ code }) => code)).toEqual([0, 0, 1, 1, 2, 2]);
});

test("an admin is told what a role and a sign-in link take away", async () => {
  const { ada, bob, owner } = await signedInTeam(server);
  const admin = script(storedSignIn(ada).person.token);
  await owner.updatePerson("bob", { role: "admin" });
  await server.client(storedSignIn(bob).person.token).createInvite({ role: "admin" });
  expect((await ada.run(words("members role bob member"))).stderr).toContain("Revoked 1 open invite");
  expect(await ada.ok(words("members role bob guest"))).toBe("bob is now a guest.\n");
  expect((await admin.run(words("link bob"))).stderr).toContain("out of their private channels");
  expect((await admin.run(words("link ada"))).stderr).not.toContain("private");
});

test("piped text is sent on request, and otherwise left unread with a word", async () => {
  const { ada, owner } = await signedInTeam(server);
  const env = { PATH: process.env.PATH, CONSTELLATION_HOME: ada.home };
  const shell = (line: string) => promisify(execFile)("sh", ["-c", line, process.execPath, CLI], { env });

  expect((await shell('echo patch | "$0" "$1" send general Look')).stderr).toContain("add --stdin");
  expect((await shell('"$0" "$1" send general Quiet < /dev/null')).stderr).not.toContain("--stdin");
  await shell('echo patch | "$0" "$1" send general Look --stdin');
  await shell('printf "one\\ntwo\\n" | while read line; do "$0" "$1" send general "$line"; done');
  const idle = await ada.start(words("send general Idle --json")).done;
  expect(JSON.parse(idle.stdout).stdinUnread).toBe(true);
  const texts = (await owner.history("general")).items.map(({ text }) => text).reverse();
  expect(texts).toEqual(["Look", "Quiet", "Look\n\npatch", "one", "two", "Idle"]);
});
