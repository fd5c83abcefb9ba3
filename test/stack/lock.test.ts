import { cp, mkdir, readdir, readFile, stat, utimes, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, test } from "vitest";
import { lockHome, StackError } from "../../stack/index.js";
import { kill9, newHome, scratch, supervisor } from "./support.js";

async function editClaim(home, change) {
  const [name] = await readdir(join(home, "up.lock"));
  const file = join(home, "up.lock", name);
  const claim = JSON.parse(await readFile(file, "utf8"));
  await writeFile(file, JSON.stringify({ ...claim, holder: { ...claim.holder, ...change } }));
  return file;
}

test("a second taker is told the holder's pid, and gets the home once it is released", async () => {
  const home = await newHome();
  const release = await lockHome(home);
  await expect(lockHome(home)).rejects.toThrow(`already running for ${home} (pid ${process.pid})`);
  await release();
  const second = await lockHome(home);
  await release();
  await expect(lockHome(home)).rejects.toThrow(StackError);
  await second();
});

test("of many takers after kill -9, exactly one gets the home", async () => {
  const home = await newHome();
  const holder = await supervisor("lock", home);
  expect(await holder.result()).toEqual({ locked: true });
  await expect(lockHome(home)).rejects.toThrow(`pid ${holder.pid}`);
  await kill9(holder.pid);

  const results = await Promise.allSettled(Array.from({ length: 20 }, () => lockHome(home)));
  const winners = results.filter((result) => result.status === "fulfilled");
  expect(winners).toHaveLength(1);
  expect(results.filter((result) => result.reason instanceof StackError)).toHaveLength(19);
  await winners[0].value();
});

test("a dead holder's pid, reused by another process, holds nothing", async () => {
  const home = await newHome();
  const holder = await supervisor("lock", home);
  await holder.result();
  await kill9(holder.pid);
  await editClaim(home, { pid: process.pid });
  await expect(lockHome(home)).resolves.toBeTypeOf("function");
});

test("a holder in another container counts for as long as its heartbeat goes on", async () => {
  const home = await newHome();
  const holder = await supervisor("lock", home);
  await holder.result();
  const claim = await editClaim(home, { scope: "another container" });
  await expect(lockHome(home)).rejects.toThrow("already running");
  await kill9(holder.pid);
  await utimes(claim, 0, 0);
  await expect(lockHome(home)).resolves.toBeTypeOf("function");
});

test("a copy of a running home is not locked", async () => {
  const [home, copy] = [await newHome(), await newHome()];
  await lockHome(home);
  await cp(home, copy, { recursive: true });
  await expect(lockHome(copy)).resolves.toBeTypeOf("function");
});

test("the home becomes private, unless it is a shared folder such as /tmp", async () => {
  const [home, shared] = [await newHome(), await scratch(0o1777)];
  await mkdir(home, { mode: 0o755 });
  await lockHome(home);
  await lockHome(shared);
  expect((await stat(home)).mode & 0o7777).toBe(0o700);
  expect((await stat(shared)).mode & 0o7777).toBe(0o1777);
});

test("a home that is a file is refused with advice", async () => {
  const home = await newHome();
  await writeFile(home, "");
  await expect(lockHome(home)).rejects.toThrow("Set CONSTELLATION_HOME to a folder");
});
