import { chmodSync, existsSync, readdirSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { describeGaps } from "../../domain/bundle-notes.js";
import { Machine } from "../support/cli.js";
import { commit, folderOf, git, put } from "../support/git.js";
import { githubToken, pemBlock, randomStrings } from "../support/secrets.js";
import { useServer } from "../support/server.js";
import { handOver, head, read, TEXT } from "./hand-over.js";

const server = useServer({ worker: false });
const TOKEN = githubToken();
const setUp = handOver(server);

test("a branch is handed over in two commands, as a reply, with the command that leaves a denied path out", async () => {
  const { agent, sender, receiver } = await setUp({ "a.txt": `${TOKEN}\n1\n`, ".npmrc": "fund=false\n" });
  const machine = new Machine({ CONSTELLATION_URL: server.url, CONSTELLATION_TOKEN: agent.token });
  const { message } = await agent.send("general", { text: "Who takes over?" });
  commit(
    sender,
    "Round up\n\ndiff --git a/.env b/.env\n",
    { "a.txt": `${TOKEN}\n2\n` },
    "--author",
    "Zoë <z@example.com>",
  );
  commit(sender, "Be exact", { ".npmrc": "save-exact=true\n", "b.txt": "b\n" });
  put(sender, { "b.txt": "b, half\n", "new/c.txt": "c\n" });

  const share = ["bundle", "share", "--thread", message.id, "--title", "Half done", "--diff"];
  const refused = await machine.run(share, { cwd: sender });
  expect(refused.code).toBe(3);
  expect(refused.stderr).toContain(
    `run: constellation bundle share --thread ${message.id} --title 'Half done' --diff --exclude .npmrc`,
  );
  const shared = await machine.run([...share, "--exclude", ".npmrc"], { cwd: sender });
  const id = /bundle apply (\w+)/.exec(shared.stderr)?.[1] ?? "";
  const applied = await machine.run(["bundle", "apply", id, "--branch", "taken-over"], { cwd: receiver });

  expect(applied.stdout).toMatch(/^Applied 2 commits and the uncommitted changes to taken-over/);
  for (const { stderr } of [shared, applied])
    expect(stderr).toMatch(/Left out: \.npmrc.*\nRedacted: a\.txt:1 \(unchanged\)/);
  expect(await agent.bundle(id)).toMatchObject({
    threadId: message.id,
    leftOut: [{ path: ".npmrc", reason: "excluded" }],
    git: {
      base: git(sender, "rev-parse", "HEAD~2"),
      commits: [{ author: "Zoë", subject: "Round up" }, { author: "T" }],
    },
  });
  const log = (checkout) => git(checkout, "log", "--format=%an %ae %ad %B");
  expect(log(receiver)).toBe(log(sender));
  expect(git(receiver, "status", "--short", "--branch")).toBe("## taken-over\n M b.txt\n?? new/");
  expect(["a.txt", "b.txt", ".npmrc"].map((path) => read(receiver, path))).toEqual([
    `${TOKEN}\n2\n`,
    "b, half\n",
    "fund=false\n",
  ]);
});

describe("what goes along", () => {
  test("the commits that are not pushed, or those after a base; without a remote, the branch's own", async () => {
    const { sender, share } = await setUp();
    const subjects = async (request = {}) => (await share(request)).git?.commits?.map(({ subject }) => subject);
    git(sender, "branch", "main");
    for (const name of ["one", "two"]) commit(sender, name, { [name]: "" });
    expect(await subjects()).toEqual(["one", "two"]);
    expect(await subjects({ base: "HEAD~" })).toEqual(["two"]);
    await expect(share({ base: "--all" })).rejects.toThrow(/"--all" is no commit/);
    git(sender, "remote", "remove", "origin");
    expect(await subjects()).toEqual(["one", "two"]);
  });

  test("a merge does not carry the pushed branch that it took in", async () => {
    const { origin, sender, receiver, share, apply, refusal, stored } = await setUp();
    commit(sender, "Mine", { mine: "" });
    commit(origin, "Theirs", { ".npmrc": "fund=false\n", "key.ts": TOKEN });
    git(sender, "pull", "--no-rebase");
    const bundle = await share();
    expect(await stored(bundle)).not.toContain("key.ts");
    expect(await refusal(bundle, "base_missing")).toContain(head(origin));
    git(receiver, "fetch");
    await apply(bundle);
    expect(head(receiver)).toBe(head(sender));
  });

  test("a denied path that a later commit deletes still refuses, and a folder is excluded as one", async () => {
    const { sender, share } = await setUp();
    commit(sender, "Oops", { "api/.env": "A=1\n", "dist/a.js": "", "dist/b.js": "" });
    rmSync(join(sender, "api"), { recursive: true });
    commit(sender, "Undo");
    put(sender, { "dist/huge": Buffer.alloc(11 * 2 ** 20) });
    await expect(share({ exclude: ["dist"] })).rejects.toMatchObject({
      code: "path_denied",
      facts: { paths: ["api/.env"] },
    });
    const { leftOut } = await share({ exclude: ["./dist/", ".env"] });
    expect(leftOut.map(({ path }) => path)).toEqual(["api/.env", "dist/"]);
  });
});

describe("credentials", () => {
  test("one that a commit adds and the next removes does not travel, and both sides hear of it", async () => {
    const { sender, receiver, share, apply, refusal, stored } = await setUp({ "a.ts": "a\n" });
    commit(sender, `Try ${TOKEN}`, { "a.ts": `a\nuse("${TOKEN}")\n`, "doc.md": "[redacted:token]\n" });
    commit(sender, "Read it from the environment", { "a.ts": "a\nuse(token)\n" });
    const bundle = await share();
    expect(await stored(bundle)).not.toContain(TOKEN.slice(4, 16));
    expect(describeGaps(bundle).join("\n")).toMatch(
      /001-\w+\.patch:7\n.*a\.ts:2 \(added\).*\n.*a\.ts:2 \(removed\)[^\n]*$/,
    );

    expect(await refusal(bundle, "redacted_lines")).toMatch(
      /--with-markers\.\n {2}a\.ts:2 \(added\) in commits\/001-\w+\.patch$/,
    );
    await apply(bundle, { withMarkers: true });
    expect(git(receiver, "show", "HEAD~:a.ts")).toBe('a\nuse("[redacted:github-token]")');
    expect(git(receiver, "rev-parse", "HEAD^{tree}")).toBe(git(sender, "rev-parse", "HEAD^{tree}"));
  });

  test("those in a heading, a context line and a removed line come from the receiver's own copy", async () => {
    const top = `${"x".repeat(55)} ${TOKEN}\n${"  a\n".repeat(9)}`;
    const { sender, receiver, share, apply, stored } = await setUp({
      "a.txt": `${top}  ${TOKEN}\r\n  ${TOKEN}\r\n  b`,
    });
    git(sender, "mv", "a.txt", "é b.txt");
    commit(sender, "Change", { "é b.txt": `${top}  ${TOKEN}\r\n  c` });
    const bundle = await share();
    expect(await stored(bundle)).not.toContain(TOKEN.slice(4, 16));
    await apply(bundle);
    expect(head(receiver)).toBe(head(sender));
  });

  test("a change deep inside a Secret manifest or a private key is seen for what it is", async () => {
    const r = randomStrings(3);
    const values = Array.from({ length: 12 }, () => r.base64(12));
    const manifest = `kind: Secret\ndata:\n${values.map((value, index) => `  v${index}: ${value}\n`).join("")}`;
    const key = pemBlock();
    const { sender, share, stored } = await setUp({ "app.yaml": manifest, "tls.txt": `${key.text}\n` });
    const [value, line] = [r.base64(12), r.base64(48)];
    put(sender, {
      "app.yaml": manifest.replace(values[8] ?? "", value),
      "tls.txt": `${key.text.replace(key.body[4] ?? "", line)}\n`,
    });
    const text = await stored(await share());
    for (const secret of [...values, value, ...key.body, line]) expect(text).not.toContain(secret);
  });

  test("a patch that was stored without a list of its redacted lines applies too", async () => {
    const { agent, sender, receiver, sharePatch, apply, refusal } = await setUp({ "a.txt": `${TOKEN}\n1\n` });
    const unlisted = async (text) => {
      const { id } = await sharePatch(`${git(put(sender, { "a.txt": text }), "diff")}\n`);
      await server.sql("update bundle_files set redacted_lines = null where bundle_id = $1", [id]);
      return agent.bundle(id);
    };
    expect(await refusal(await unlisted(`${TOKEN}\n1\n${TOKEN}\n`), "redacted_lines")).toContain("a.txt:3");
    await apply(await unlisted(`${TOKEN}\n2\n`));
    expect(read(receiver, "a.txt")).toBe(`${TOKEN}\n2\n`);
  });
});

describe("a receiver who has moved on", () => {
  test("gets a merge, and keeps their own uncommitted changes", async () => {
    const { sender, receiver, share, apply } = await setUp({ "a.txt": TEXT, own: "" });
    const sent = commit(sender, "Theirs", { "a.txt": TEXT.replace("line 2\n", "two\n") });
    put(sender, { "a.txt": read(sender, "a.txt").replace("line 10\n", "ten\n") });
    const own = commit(receiver, "Mine", { "a.txt": TEXT.replace("line 19\n", "nineteen\n") });
    git(put(receiver, { own: "staged" }), "add", "own");

    expect(await apply(await share())).toMatchObject({ merged: true, branch: "invoices" });
    expect(git(receiver, "log", "-1", "--format=%P")).toBe(`${own} ${sent}`);
    expect(read(receiver, "a.txt").match(/^[a-z]+$/gm)).toEqual(["two", "ten", "nineteen"]);
    expect([git(receiver, "diff", "--name-only"), git(receiver, "diff", "--cached", "--name-only")]).toEqual([
      "a.txt",
      "own",
    ]);
  });

  test("is told where a conflict is, and can take the work on a new branch", async () => {
    const { sender, receiver, share, apply, refusal } = await setUp();
    commit(sender, "Theirs", { "a.txt": TEXT.replace("line 7", "theirs") });
    commit(receiver, "Mine", { "a.txt": TEXT.replace("line 7", "mine") });
    const bundle = await share();
    expect(await refusal(bundle, "conflict")).toContain("a.txt:7");
    await refusal(bundle, "name_taken", { branch: "invoices" });
    await refusal(bundle, "invalid_request", { branch: "--force" });
    await apply(bundle, { branch: "theirs" });
    expect(head(receiver)).toBe(head(sender));
  });
});

describe("the receiver's checkout", () => {
  test("loses no edited, untracked or ignored file, and no link is written through", async () => {
    const { sender, receiver, share, refusal } = await setUp();
    commit(sender, "Work", { "a.txt": "new", untracked: "", ignored: "", "link/file": "", folder: "" });
    const elsewhere = folderOf();
    put(receiver, {
      "a.txt": "edited",
      untracked: "1",
      ignored: "1",
      "folder/own": "",
      ".git/info/exclude": "ignored\nlink\n",
    });
    symlinkSync(elsewhere, join(receiver, "link"));
    const words = await refusal(await share(), "in_the_way");
    expect(words.match(/(?<=^ {2})\S+/gm)).toEqual(["a.txt", "folder", "ignored", "link", "untracked"]);
    expect(readdirSync(elsewhere)).toEqual([]);
  });

  test("is put back if the last step fails", async () => {
    const { sender, receiver, share, apply } = await setUp({ "a.txt": TEXT, gone: "x" });
    rmSync(join(sender, "gone"));
    commit(sender, "Work", { "a.txt": "new", "deep/er/file": "" });
    put(receiver, { ".git/refs/heads/invoices.lock": "" });
    await expect(apply(await share())).rejects.toThrow(/Nothing was applied/);
    expect([git(receiver, "status", "--short"), readdirSync(receiver).sort()]).toEqual(["", [".git", "a.txt", "gone"]]);
  });

  test("runs no hook or filter that the bundle brings", async () => {
    const { sender, receiver, share, apply } = await setUp();
    const script = "#!/bin/sh\ntouch ran\ncat\n";
    const scripts = ["filter", "post-checkout", "post-index-change", "reference-transaction"].map(
      (name) => `.hooks/${name}`,
    );
    for (const path of scripts) chmodSync(join(put(sender, { [path]: script }), path), 0o755);
    commit(sender, "Work", { ".gitattributes": "*.txt filter=own\n", "a.txt": "new" });
    git(receiver, "config", "core.hooksPath", ".hooks");
    for (const way of ["smudge", "clean"]) git(receiver, "config", `filter.own.${way}`, ".hooks/filter");
    const { warnings } = await apply(await share(), { branch: "new" });
    expect([existsSync(join(receiver, "ran")), read(receiver, "a.txt")]).toEqual([false, "new"]);
    expect(warnings).toEqual([expect.stringMatching(/^a\.txt .* filter/)]);
  });

  test("takes no patch that leaves it, or that gives other contents than it says", async () => {
    const { agent, sharePatch, refusal } = await setUp();
    const adding = (path, index = "") =>
      `diff --git a/${path} b/${path}\nnew file mode 100644\n${index}--- /dev/null\n+++ b/${path}\n@@ -0,0 +1 @@\n+x\n`;
    await refusal(await sharePatch(adding("b", "index 0000000..1234567\n")), "damaged");
    const { id } = await sharePatch(adding("b"));
    for (const path of ["../out", ".git/hooks/pre-commit"]) {
      await server.sql(
        "update bundle_files set content = $2, sha256 = encode(sha256($2), 'hex') where bundle_id = $1",
        [id, Buffer.from(adding(path))],
      );
      expect(await refusal(await agent.bundle(id), "path_denied")).toContain(path);
    }
  });
});
