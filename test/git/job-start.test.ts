import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { findCopies, inspectStart, openRepository, requireNewBranch, stackCommits } from "../../git/jobs/index.js";
import { checkoutOf, folderOf, git, put } from "../support/git.js";
import { open, project, remoteOf, START } from "./support.js";

const { signal } = new AbortController();
afterEach(() => void vi.unstubAllEnvs());

test("a start names the top folder, the head and what is uncommitted", async () => {
  const checkout = put(checkoutOf(START), { "a.txt": "mine", "new file": "", ".env": "" });
  const repository = await open(join(checkout, "src"));
  expect(repository.checkout).toBe(checkout);
  const base = git(checkout, "rev-parse", "HEAD");
  expect(await inspectStart(repository)).toEqual({ base, uncommitted: ["a.txt", "new file"] });
});

test("a folder in which a job could not commit is refused with the cause", async () => {
  const folder = folderOf();
  await expect(openRepository(folder, { signal })).rejects.toThrow("is not in a git checkout");
  git(folder, "init");
  for (const name of ["HOME", "XDG_CONFIG_HOME"]) vi.stubEnv(name, folder);
  for (const name of Object.keys(process.env).filter((one) => /^GIT_|^EMAIL$/.test(one))) vi.stubEnv(name, undefined);
  vi.stubEnv("GIT_CONFIG_NOSYSTEM", "1");
  await expect(openRepository(folder, { signal })).rejects.toThrow("git has no identity");
  await expect(inspectStart(await open(folder))).rejects.toThrow("has no commit");
  await expect(open(folder, "origin")).rejects.toThrow('no remote named "origin"');

  const checkout = checkoutOf(START);
  git(checkout, "config", "commit.gpgSign", "true");
  git(checkout, "config", "gpg.program", "false");
  await expect(inspectStart(await open(checkout))).rejects.toThrow("git cannot sign");
});

test("a branch must be new, here and on the remote, and well named", async () => {
  const checkout = checkoutOf(START);
  const remote = remoteOf(checkout);
  git(remote, "branch", "jobs/old");
  const repository = await open(checkout, "origin");
  await requireNewBranch(repository, "jobs/größe");
  await expect(requireNewBranch(repository, "invoices")).rejects.toThrow('"invoices" already exists.');
  await expect(requireNewBranch(repository, "invoices/2")).rejects.toThrow('cannot keep "invoices/2" beside it');
  for (const taken of ["jobs/old", "jobs"]) {
    await expect(requireNewBranch(repository, taken)).rejects.toThrow('"jobs/old" already exists on origin');
  }
  for (const bad of ["", "a b", "-x", "a..b", "HEAD", "@", "@{-1}", "x.lock", "x/"]) {
    await expect(requireNewBranch(repository, bad), bad).rejects.toThrow("is not a name that git takes");
  }
  git(checkout, "remote", "set-url", "origin", join(remote, "gone"));
  await expect(requireNewBranch(repository, "new")).rejects.toThrow('The remote "origin" cannot be read');
});

test("--copy finds ignored files only, and refuses a glob that names none", async () => {
  const repository = await open(put(checkoutOf(START), { ".env": "", "src/.env": "", "cache/x/y": "", "src/new": "" }));
  expect(await findCopies(repository, ["./.env", "cache"])).toEqual([".env", "cache/x/y"]);
  expect(await findCopies(repository, ["**/.env", "src/*"])).toEqual([".env", "src/.env"]);
  await expect(findCopies(repository, ["a.txt"])).rejects.toThrow('"a.txt" names no file');
  await expect(findCopies(repository, ["../.env"])).rejects.toThrow("from the checkout's top folder");
});

test("commits have the person's identity and signature, whatever a tool has configured since", async () => {
  const checkout = checkoutOf(START);
  const key = join(folderOf(), "key");
  execFileSync("ssh-keygen", ["-q", "-t", "ed25519", "-N", "", "-f", key]);
  const signing = { "gpg.format": "ssh", "user.signingKey": key, "commit.gpgSign": "true" };
  for (const setting of Object.entries(signing)) git(checkout, "config", ...setting);
  const { repository, base, folder, work } = await project(checkout);
  git(folder, "config", "user.name", "Tool");
  git(folder, "config", "commit.gpgSign", "false");
  const commits = [await work("One", { one: "" }), await work("Two", { two: "" })];
  const { stacked } = await stackCommits(repository, folder, base, commits);
  for (const { commit } of stacked.values()) {
    expect(git(checkout, "cat-file", "commit", commit)).toMatch(/author Owner .*\ncommitter Owner .*\ngpgsig /);
  }
  expect(stacked.size).toBe(2);
});
