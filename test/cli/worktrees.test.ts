import { execFileSync } from "node:child_process";
import { mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { startMcp } from "../mcp/support.js";
import { useServer } from "../support/server.js";
import { signedInTeam } from "./team.js";

const server = useServer({ worker: false });

async function withRepository() {
  const { owner, ada } = await signedInTeam(server);
  const main = join(ada.folder, "billing");
  const git = (...args: string[]) =>
    execFileSync("git", ["-c", "user.name=t", "-c", "user.email=t@example.test", ...args], {
      cwd: main,
      stdio: "pipe",
    });
  mkdirSync(main);
  git("init");
  git("commit", "--allow-empty", "-m", "first");
  const worktree = (path: string) => {
    git("worktree", "add", "--detach", path);
    return join(main, path);
  };
  const whoIn = (cwd: string) => ada.json(["whoami"], { cwd });
  const send = async (cwd: string) => (await ada.run(["send", "general", "hi"], { cwd })).code;
  return { owner, ada, main, worktree, whoIn, send };
}

test("a worktree gets one agent, in its parent's channels, though a session's parts start at once", async () => {
  const { owner, ada, main, worktree, whoIn } = await withRepository();
  await owner.createChannel({ name: "invoices" });
  await ada.ok(["agent", "add", "billing", "--channel", "invoices"], { cwd: main });
  await ada.ok(["channel", "join", "general", "--mentions"], { cwd: main });
  const cwd = worktree("../Fix Login");
  const mcp = await startMcp({ cwd, env: { CONSTELLATION_HOME: ada.home } });
  const hook = {
    input: JSON.stringify({ cwd }),
    env: { CONSTELLATION_HOOK_TIMEOUT_MS: "60000", CLAUDE_PROJECT_DIR: "" },
  };
  const [who, me] = await Promise.all([mcp.call("who"), whoIn(cwd), ada.ok(["hook", "session-start"], hook)]);
  expect(who).toContain("You are @ada-fix-login,");
  expect(me).toMatchObject({ name: "ada-fix-login", parent: "billing" });
  expect((await owner.audit({ action: "agent.register" })).items.filter(({ target }) => target === me.id)).toHaveLength(
    1,
  );
  expect((await ada.json(["channel", "list"], { cwd })).items).toMatchObject([
    { name: "general", receive: "mentions" },
    { name: "invoices", receive: "all" },
  ]);
  const [nested, origin] = await Promise.all([whoIn(worktree(".trees/docs")), whoIn(main)]);
  expect([nested.name, nested.parent, origin.name]).toEqual(["ada-docs", "billing", "billing"]);
});

test("a worktree escapes neither a pause nor a removal of its parent, earlier or later", async () => {
  const { owner, ada, worktree, whoIn, send } = await withRepository();
  const [early, late, last] = ["../early", "../late", "../last"].map(worktree);
  expect(await send(early)).toBe(0);
  await owner.updateAgent(ada.agent, { paused: true });
  expect(await Promise.all([send(early), send(late)])).toEqual([3, 3]);
  await expect(owner.updateAgent("ada-late", { paused: false })).rejects.toThrow(`Resume ${ada.agent} first`);
  await owner.updateAgent("ada-late", { paused: true });
  await owner.updateAgent("ada-early", { name: "sooner" });
  await owner.updateAgent(ada.agent, { paused: false });
  expect(await Promise.all([send(early), send(late)])).toEqual([0, 3]);

  await owner.removeParticipant(ada.agent);
  expect(await Promise.all([send(early), send(last)])).toEqual([1, 1]);
  expect((await owner.participants()).items.filter(({ owner }) => owner === "ada")).toEqual([]);
  await ada.ok(["agent", "add", "--machine"], { terminal: true });
  expect(await whoIn(early)).toMatchObject({ name: "ada-early", parent: ada.agent });
});

test("a worktree's agent that was removed does not come back, and clearing up stops nothing", async () => {
  const { ada, worktree, whoIn, send } = await withRepository();
  const [gone, kept] = ["../gone", "../kept"].map(worktree);
  await Promise.all([whoIn(gone), whoIn(kept)]);
  rmSync(gone, { recursive: true });
  await ada.ok(["agent", "remove", "ada-gone"]);
  await ada.ok(["agent", "add", "ci", "--remote"]);
  await ada.ok(["agent", "remove", "ada-kept"]);
  expect([await send(kept), await send(worktree("../next"))]).toEqual([3, 3]);
});

test("a worktree's agent that is paused gets no new name from a new worktree", async () => {
  const { owner, worktree, whoIn, send } = await withRepository();
  await owner.updateAgent((await whoIn(worktree("../first"))).id, { paused: true });
  expect(await send(worktree("../second"))).toBe(3);
});

test("a parent is an agent of one's own, with no parent itself", async () => {
  const team = await server.team();
  const theirs = await team.asAgent("theirs", await team.asPerson("bob"));
  const register = (parent: string) => team.owner.registerAgent({ machine: `under ${parent}`, parent });
  const { participant: child } = await register((await team.asAgent("mine")).name);
  for (const name of [theirs.name, "ada", child.name])
    await expect(register(name)).rejects.toThrow("cannot be a parent");
});

test("two subfolders of a checkout get two agents, and a renaming is said", async () => {
  const { ada, main, whoIn } = await withRepository();
  const folders = ["backend", "frontend"].map((name) => join(main, name));
  for (const cwd of [...folders, ...folders]) {
    mkdirSync(cwd, { recursive: true });
    await ada.ok(["agent", "add", cwd.split("/").at(-1)], { cwd });
  }
  expect((await Promise.all(folders.map(whoIn))).map(({ name }) => name)).toEqual(["backend", "frontend"]);
  const { stderr } = await ada.run(["agent", "add", "web"], { cwd: folders[1] });
  expect(stderr).toContain("This is frontend under a new name");
});
