import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { allPages } from "../../client/index.js";
import { Machine, temporaryFolder } from "../support/cli.js";
import { checkoutOf, folderOf, git } from "../support/git.js";
import { noticesOf, useServer } from "../support/server.js";

const server = useServer();

const operator = () =>
  new Machine({ CONSTELLATION_URL: server.url, CONSTELLATION_OPERATOR_TOKEN: server.operatorToken });
const workspaceIds = async () => (await allPages((page) => server.operator.workspaces(page))).map(({ id }) => id);
const signIn = (link: string) => server.client().acceptInvite({ code: new URL(link).hash.slice(1) });

test("the scenes really happen, and the links lead to them", async () => {
  const machine = operator();
  // As from a hook in the person's checkout, with git settings under which nothing could be committed.
  const cwd = checkoutOf({ "mine.txt": "mine\n" });
  const HOME = folderOf({ ".gitconfig": "[commit]\ngpgSign = true\n", ".config/git/ignore": "*.json\n" });
  const env = { HOME, TMPDIR: temporaryFolder(), GIT_INDEX_FILE: join(cwd, ".git", "index") };
  const mine = () => [git(cwd, "status", "--porcelain"), git(cwd, "for-each-ref"), readdirSync(HOME)];
  const before = mine();
  const { workspace, beats, links } = await machine.json(["demo"], { cwd, env });
  expect(existsSync(machine.home)).toBe(false);
  expect(readdirSync(env.TMPDIR)).toEqual([]);
  expect(mine()).toEqual(before);

  const entered = await signIn(links.web);
  expect(entered.workspace).toEqual(workspace);
  await expect(signIn(links.web)).rejects.toMatchObject({ code: "invite_invalid" });
  const owner = server.client(entered.token);
  const shown = beats.flatMap((beat) => beat.message ?? []);
  for (const { id, text } of shown) expect((await owner.message(id)).text).toBe(text);

  const [job] = (await owner.jobs()).items;
  expect(job).toMatchObject({ state: "done", reason: null, tasks: { done: 4 } });
  const said = (await owner.history(job.channel, { limit: 200 })).items;
  expect(said.flatMap(({ verdict }) => verdict ?? [])).toEqual(["approved"]);
  for (const turn of [
    /^Sent back: .*conflicts.*CHANGES/s,
    /^Sent back: the check.*1998\.9/s,
    /^@you may `Run the test in CI` land/,
  ])
    for (const messages of [said, shown]) expect(messages.filter(({ text }) => turn.test(text))).toHaveLength(1);
  const log = beats.findLast(({ kind }) => kind === "output").text.split("\n");
  const tasks = await allPages((page) => owner.tasks({ ...page, job: job.id }));
  expect(log).toHaveLength(5);
  for (const { commit, title } of tasks) expect(log).toContain(`${commit.slice(0, 7)} ${title}`);

  const messages = shown.filter(({ channel }) => channel === "general");
  // The answer and the bundle both follow from the question.
  expect(messages.map(({ hop }) => hop)).toEqual([1, 2, 2, 3, 4, 5, 6, 7, 8]);
  expect(messages[0].awaitingReply).toBe(true);
  expect((await owner.questions()).items).toEqual([]);
  expect((await owner.bundle(messages[2].bundleId)).files).toHaveLength(2);
  expect(messages[3].text).toContain("[redacted:github-token]");
  expect(JSON.stringify(beats)).not.toContain("ghp_");
  expect(beats.map(({ kind }) => kind).join(" ")).toMatch(/message refusal notice$/);
  expect(await noticesOf(owner)).toMatchObject([{ reason: "loop_cap" }]);

  const typeAt = (link: string) => async () =>
    (await server.temporal.workflow.getHandle(link.split("/").at(-1) ?? "").describe()).type;
  await expect.poll(typeAt(links.message)).toBe("deliverMessage");
  await expect.poll(typeAt(links.chain)).toBe("agentChain");
});

test("on the server's own machine it finds the operator token, and leaves the sign-in alone", async () => {
  const machine = new Machine();
  mkdirSync(machine.home);
  writeFileSync(join(machine.home, "server.json"), JSON.stringify({ url: server.url }));
  writeFileSync(join(machine.home, "operator-token"), `${server.operatorToken}\n`);
  await machine.ok(["workspace", "create", "Real", "--handle", "ada"]);
  const credentials = () => readFileSync(join(machine.home, "credentials.json"), "utf8");
  const before = credentials();

  const text = await machine.ok(["demo"]);
  expect(text).toMatch(
    /Scripted agents.*\$ constellation job start.*Needs you: 1.*4 of 4 tasks done.*\[redacted:github-token\].*hop 8.*The server refuses.*\/join#/s,
  );
  expect(text.match(/http\S+\/workflows\//g)).toHaveLength(2);
  expect(credentials()).toBe(before);
});

test("a run erases earlier demos from any machine, and never a workspace named like one", async () => {
  const first = (await operator().json(["demo"])).workspace;
  const real: string[] = [];
  for (const name of [() => first.name, () => "Scripted demo", (id: string) => `Scripted demo ${id}`]) {
    const { id, owner } = await server.team();
    await owner.updateWorkspace({ name: name(id) });
    real.push(id);
  }

  const second = (await operator().json(["demo"])).workspace;
  expect(await workspaceIds()).not.toContain(first.id);
  expect(await operator().json(["demo", "--remove"])).toEqual({ erased: [second.id], kept: [] });
  const left = await workspaceIds();
  expect(left).not.toContain(second.id);
  expect(left).toEqual(expect.arrayContaining(real));
});

test("a demo that was logged in to, or renamed, is kept", async () => {
  const machine = operator();
  const { workspace, links } = await machine.json(["demo"]);
  await machine.ok(["login", links.web]);
  expect(await machine.json(["demo", "--remove"])).toEqual({ erased: [], kept: [workspace.id] });
  await machine.ok(["workspace", "set", "--name", "Ours now"]);
  expect(await operator().json(["demo", "--remove"])).toEqual({ erased: [], kept: [] });
});

test("without the operator token it says what is needed", async () => {
  const { code, stderr } = await new Machine({ CONSTELLATION_URL: server.url }).run(["demo"]);
  expect([code, stderr]).toEqual([1, expect.stringContaining("CONSTELLATION_OPERATOR_TOKEN")]);
});
