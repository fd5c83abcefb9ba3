import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { checkoutOf, cloneOf, commit, git, put } from "../support/git.js";
import { useServer } from "../support/server.js";
import { crew } from "../tasks/support.js";
import { connectOverHttp, envOf, startMcp } from "./support.js";

const server = useServer({ worker: false });
const idIn = (text: string) => /\b[0-9a-z]{12}\b/.exec(text)[0];

test("an agent asks for a grant and hands out tasks, and another does them", async () => {
  const { ada, lead, one } = await crew(server);
  const [leader, worker] = [await connectOverHttp(lead), await connectOverHttp(one)];
  const asking = leader.call("send", { channel: "general", text: "@ada may I?", grant: 5, wait: 45 });
  await expect.poll(async () => (await ada.questions()).items).toHaveLength(1);
  await ada.reply((await ada.questions()).items[0].id, { text: "Yes", verdict: "approved" });
  expect(await asking).toMatch(/ada \d+s approved/);

  const first = idIn(await leader.call("task", { do: "add", channel: "general", text: "First", paths: ["src"] }));
  await leader.call("task", { do: "Add", channel: "general", text: "Second", after: [first], to: "one" });
  expect((await ada.grants()).items).toMatchObject([{ used: 2 }]);
  expect(await worker.call("task", { do: "next" })).toMatch(/held by one.*Paths > src.*task\n> First/s);
  await worker.call("send", { text: "Moving things", status: true });
  expect(await leader.call("who")).toContain(`holds task ${first} > Moving things`);
  expect(await worker.refusal("task", { do: "done", id: first })).toContain("done needs text");
  expect(await leader.refusal("task", { do: "done", id: first, text: "Mine" })).toContain("not_holder");
  expect(await worker.refusal("task", { do: "claim", id: "nosuch" })).not.toContain("constellation");
  await worker.call("task", { do: "done", id: first, text: "Moved" });
  expect(await leader.call("task", { do: "list" })).toMatch(/is open; for one\. > Second$/);
  expect(await worker.call("ack", { rest: true })).toBe("Acknowledged: 2.");
});

test("the tools carry their run's claim, and show why a task waits", async () => {
  const { one, add, lapse } = await crew(server);
  const id = await add("Move");
  await one.claimTask(id);
  await lapse(id);
  await one.claimTask(id);
  const stale = await startMcp({ env: { ...envOf(one), CONSTELLATION_CLAIM: `${id}:1` } });
  for (const verb of ["renew", "done", "fail"])
    expect(await stale.refusal("task", { do: verb, id, text: "Stale" })).toContain("not_holder");

  const risky = idIn(await stale.call("task", { do: "add", channel: "general", text: "Drop", needs_approval: true }));
  expect(await stale.call("read", { thread: risky })).toMatch(/^Task \w+ is waiting\. .*before its first run/);
  expect(await stale.call("task", { do: "list" })).toContain("is waiting");
});

test("commits are shared as a task's result and applied, but never a coding tool's settings", async () => {
  const { ada, lead, one, add } = await crew(server);
  const origin = checkoutOf({ "a.txt": "a\n", ".npmrc": "fund=false\n" });
  const cwd = cloneOf(origin);
  const [leader, worker] = [
    await startMcp({ env: envOf(lead), cwd: origin }),
    await startMcp({ env: envOf(one), cwd }),
  ];
  const id = await add("Change it");
  await worker.call("task", { do: "claim", id });
  commit(cwd, "Change it", { "a.txt": "b\n", ".npmrc": "fund=true\n" });
  const sharing = { thread: id, title: "Work", diff: true };
  expect(await worker.refusal("share_bundle", sharing)).toContain('exclude=[".npmrc"]');
  const bundle = idIn(await worker.call("share_bundle", { ...sharing, exclude: [".npmrc"] }));
  await worker.call("task", { do: "done", id, text: "Changed", bundle });
  expect((await ada.task(id)).bundleId).toBe(bundle);

  expect(await leader.call("get_bundle", { id: bundle })).toMatch(/by T.*: Change it.*\.npmrc/s);
  const _meta = { "x-codex-turn-metadata": { sandbox_mode: "read-only" } };
  expect(
    await leader.client.callTool({ name: "get_bundle", arguments: { id: bundle, apply: true }, _meta }),
  ).toMatchObject({ isError: true, content: [{ text: expect.stringContaining("sandbox is read-only") }] });
  expect(await leader.call("get_bundle", { id: bundle, apply: true, branch: "theirs" })).toContain(
    "Applied 1 commit to theirs",
  );
  expect([readFileSync(join(origin, "a.txt"), "utf8"), git(origin, "log", "-1", "--format=%s")]).toEqual([
    "b\n",
    "Change it",
  ]);

  const other = cloneOf(origin);
  put(other, { ".vscode/tasks.json": "{}" });
  const settings = await (await startMcp({ env: envOf(one), cwd: other })).call("share_bundle", sharing);
  expect(await leader.refusal("get_bundle", { id: idIn(settings), apply: true })).toContain(".vscode/tasks.json");
  expect(existsSync(join(origin, ".vscode"))).toBe(false);
});
