import { chmodSync, readdirSync, readFileSync, rmSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { writeBundle } from "../../cli/bundles/write.js";
import { collectBundle } from "../../git/share/collect.js";
import { Machine } from "../support/cli.js";
import { checkoutOf, folderOf, git, put } from "../support/git.js";
import { githubToken, pemBlock } from "../support/secrets.js";
import { useServer } from "../support/server.js";

const server = useServer({ worker: false });

const listing = (folder) => readdirSync(folder, { recursive: true }).sort();
const collect = (cwd, paths, diff = false) => collectBundle({ title: "t", cwd, paths, diff });
const pathsOf = async (cwd, ...paths) => (await collect(cwd, paths)).bundle.files.map(({ path }) => path).sort();
const machineOf = ({ token }) => new Machine({ CONSTELLATION_URL: server.url, CONSTELLATION_TOKEN: token });

async function shared(files: Record<string, string>) {
  const agent = await (await server.team()).asAgent("sender");
  const given = Object.entries(files).map(([path, content]) => ({ path, content }));
  return { agent, ...(await agent.shareBundle("general", { title: "Half done", files: given })) };
}

describe("collecting", () => {
  const project = {
    ".gitignore": "\ufeff*.log\r\n.env\r\nbuild/\r\n",
    "src/.gitignore": "!keep.log\n",
    "src/.env": "A=1",
    "src/a.ts": "a",
    "src/build/out.js": "",
    "src/debug.log": "",
    "src/keep.log": "",
    "src/深/é.ts": "",
  };
  const kept = ["src/.gitignore", "src/a.ts", "src/keep.log", "src/深/é.ts"];

  test("a folder leaves out what .gitignore names, in a checkout and outside one", async () => {
    expect(await pathsOf(folderOf(project), "src/")).toEqual(kept);
    const checkout = checkoutOf({ ...project, "src/deleted": "" });
    rmSync(join(checkout, "src/deleted"));
    expect(await pathsOf(join(checkout, "src"), ".", "a.ts", join(checkout, "src/a.ts"))).toEqual(kept);
    expect(await pathsOf(checkout, "src/debug.log")).toEqual(["src/debug.log"]);
    await expect(collect(checkout, ["src/build"])).rejects.toThrow(/no file to share/);
    await expect(collect(checkout, ["scr"])).rejects.toThrow(/no file or folder "scr"/);
  });

  test("what lies outside the project keeps only its own name, or its path in its own checkout", async () => {
    const paths = [join(folderOf({ "plan.md": "" }), "plan.md"), join(checkoutOf({ "lib/b.ts": "" }), "lib")];
    expect(await pathsOf(folderOf(), ...paths)).toEqual(["lib/b.ts", "plan.md"]);
  });

  test("a secret is refused under another name: through a link, or from inside its folder", async () => {
    const home = folderOf({ ".aws/config": "", ".ssh/work": "", "plain.txt": "" });
    const folder = folderOf({ "src/a.ts": "" });
    symlinkSync(join(home, "plain.txt"), join(folder, ".env"));
    symlinkSync("../.env", join(folder, "src/settings"));
    symlinkSync(join(home, ".ssh"), join(folder, "keys"));
    await expect(collect(folder, ["src", "keys/work", ".env"])).rejects.toMatchObject({
      code: "path_denied",
      facts: { paths: [".env", "src/settings", "keys/work"] },
    });
    await expect(collect(join(home, ".aws"), ["config"])).rejects.toMatchObject({ code: "path_denied" });
  });

  test("links in a folder are followed only to files of the project", async () => {
    const folder = folderOf({ "a.ts": "", "src/b.ts": "" });
    const links = { inside: "../a.ts", loop: "..", broken: "nowhere", away: join(folderOf({ diary: "" }), "diary") };
    for (const [name, target] of Object.entries(links)) symlinkSync(target, join(folder, "src", name));
    const { bundle } = await collect(folder, ["src"]);
    expect(bundle.files.map(({ path }) => path)).toEqual(["src/b.ts", "src/inside"]);
    expect(bundle.leftOut?.map(({ path }) => path)).toEqual(["src/away", "src/broken", "src/loop"]);
  });

  test("what the server would refuse is refused here", async () => {
    const folder = folderOf({ big: Buffer.alloc(10 * 2 ** 20 + 1), wide: Buffer.from(githubToken(), "utf16le") });
    await expect(collect(folder, ["big"])).rejects.toMatchObject({ code: "too_large" });
    await expect(collect(folder, ["wide"])).rejects.toMatchObject({ code: "secret_in_binary" });
    await expect(collect(folder, [], true)).rejects.toThrow(/needs a git checkout/);
  });

  test("a diff is refused for a denied path or a credential packed in a binary change", async () => {
    const checkout = checkoutOf({ a: "" });
    await expect(collect(checkout, [], true)).rejects.toThrow(/Nothing is uncommitted/);
    put(checkout, { "wide.txt": Buffer.from(githubToken(), "utf16le") });
    await expect(collect(checkout, [], true)).rejects.toMatchObject({ code: "secret_in_binary" });
    put(checkout, { "é/.env": "A=1\n" });
    await expect(collect(checkout, [], true)).rejects.toMatchObject({ facts: { paths: ["é/.env"] } });
  });

  test("a diff works before the first commit, and says what it leaves out", async () => {
    const folder = folderOf({ "a.ts": "a\n", "vendor/b.ts": "" });
    git(folder, "init");
    git(join(folder, "vendor"), "init");
    const { bundle } = await collect(folder, [], true);
    expect(atob(bundle.files[0]?.content ?? "")).toContain("+++ b/a.ts");
    expect(bundle.leftOut).toMatchObject([{ path: "vendor/" }]);
  });
});

test("a submodule's files are found in a folder, and a diff says that it leaves its changes out", async () => {
  const checkout = checkoutOf({ a: "" });
  git(checkout, "-c", "protocol.file.allow=always", "submodule", "add", checkoutOf({ b: "" }), "lib");
  git(checkout, "commit", "-m", "Add lib");
  expect(await pathsOf(checkout, ".")).toEqual([".gitmodules", "a", "lib/b"]);
  put(checkout, { a: "1\n" });
  expect((await collect(checkout, [], true)).bundle.leftOut).toEqual([]);
  put(checkout, { "lib/b": "1\n" });
  expect((await collect(checkout, [], true)).bundle.leftOut).toMatchObject([{ path: "lib" }]);
});

describe("writing", () => {
  const files = { "a.txt": "new", "src/b.txt": "b", "z.txt": "z" };

  test("nothing is overwritten without force, and a refusal writes nothing", async () => {
    const { agent, bundle } = await shared(files);
    const out = folderOf({ "z.txt": "mine" });
    chmodSync(join(out, "z.txt"), 0o700);
    await expect(writeBundle(agent, bundle, out)).rejects.toThrow(/"z.txt".*--force/);
    expect(listing(out)).toEqual(["z.txt"]);
    await writeBundle(agent, bundle, out, { force: true });
    expect(listing(out)).toEqual(["a.txt", "src", "src/b.txt", "z.txt"]);
    expect([readFileSync(join(out, "z.txt"), "utf8"), statSync(join(out, "z.txt")).mode & 0o777]).toEqual(["z", 0o700]);
  });

  test.each(["src", "z.txt"])("a link at %s is not written through, even with force", async (name) => {
    const { agent, bundle } = await shared(files);
    const [out, elsewhere] = [folderOf(), folderOf()];
    symlinkSync(name === "src" ? elsewhere : join(elsewhere, "new"), join(out, name));
    await expect(writeBundle(agent, bundle, out, { force: true })).rejects.toThrow(/symbolic link/);
    expect([listing(out), listing(elsewhere)]).toEqual([[name], []]);
  });

  test("damaged contents or an unsafe path from the server leave nothing", async () => {
    const { agent, bundle } = await shared(files);
    const parent = folderOf();
    const write = async () => writeBundle(agent, await agent.bundle(bundle.id), join(parent, "out"));
    const change = (to) =>
      server.sql(`update bundle_files set ${to} where bundle_id = $1 and path = 'z.txt'`, [bundle.id]);
    await change("content = 'y'");
    await expect(write()).rejects.toMatchObject({ code: "digest_mismatch" });
    await change("path = '../z.txt'");
    await expect(write()).rejects.toMatchObject({ code: "path_denied" });
    expect(listing(parent)).toEqual([]);
  });
});

describe("the commands", () => {
  test("half-done work is handed over as a patch, whatever the sender's git settings", async () => {
    const team = await server.team();
    const [sender, reader] = [machineOf(await team.asAgent("sender")), machineOf(await team.asAgent("reader"))];
    const theirs = checkoutOf({ ".gitignore": ".env\n", "src/a.ts": "1\n\n2\n", gone: "x\n", logo: Buffer.of(0, 1) });
    const mine = folderOf();
    git(mine, "clone", theirs, ".");
    const settings = [
      "diff.noprefix=true",
      "color.ui=always",
      "diff.external=false",
      "diff.context=0",
      "diff.relative=true",
    ];
    for (const setting of settings) git(theirs, "config", ...setting.split("="));
    git(theirs, "remote", "add", "origin", "https://someone:word@example.com/billing.git");
    const changes = {
      "src/a.ts": "1\n\n3\n",
      logo: Buffer.of(0, 255, 2),
      "new [é].txt": "crlf\r\n",
      latin1: Buffer.from("café\n", "latin1"),
      empty: "",
      staged: "s\n",
    };
    put(theirs, {
      ...changes,
      ".env": "A=1\n",
      "key.ts": `use("${githubToken()}");\n`,
      "tls.txt": `${pemBlock().text}\n`,
    });
    git(theirs, "add", "staged");
    rmSync(join(theirs, "gone"));
    const status = git(theirs, "status", "--porcelain");

    const share = ["bundle", "share", "general", "--title", "Half done", "--diff"];
    const cwd = join(theirs, "src");
    for (const more of ["--file", "--notes-file"]) {
      const refused = await sender.run([...share, more, "../.env"], { cwd });
      expect(refused).toMatchObject({ code: 3, stderr: expect.stringContaining(".env") });
    }
    const { bundle, redactions } = await sender.json([...share, "--notes-file", "-"], { cwd, input: "Left: tax\r\n" });
    expect(git(theirs, "status", "--porcelain")).toBe(status);
    expect(redactions.map(({ where }) => where)).toEqual(["uncommitted.patch", "uncommitted.patch"]);
    const commit = git(mine, "rev-parse", "HEAD");
    expect(bundle).toMatchObject({
      notes: "Left: tax",
      git: { branch: "invoices", commit, dirty: true, remote: "https://example.com/billing.git" },
    });

    await reader.ok(["bundle", "get", bundle.id, "--out", "handoff"]);
    git(mine, "apply", join(reader.folder, "handoff/uncommitted.patch"));
    for (const [path, content] of Object.entries(changes)) {
      expect(readFileSync(join(mine, path))).toEqual(Buffer.from(content));
    }
    expect(readFileSync(join(mine, "key.ts"), "utf8")).toMatch(/^use\("\[redacted:[a-z-]+\]"\);\n$/);
    expect(listing(mine)).not.toContain("gone");
  });

  test("get shows the manifest first, and no file's contents can pass for another's", async () => {
    const forged = 'one\nFile "b.txt", 4 B\r\x1b[2Jforged\n';
    const { agent, bundle } = await shared({ "a.txt": forged, "dir/b.txt": "x".repeat(4000), "c.bin": "\0" });
    const machine = machineOf(agent);
    const get = (...args) => machine.ok(["bundle", "get", bundle.id, ...args]);
    const [manifest, all, one, list] = await Promise.all([
      get(),
      get("--files"),
      get("dir", "--json"),
      machine.ok(["bundle", "list"]),
    ]);

    expect(manifest).toMatch(/3\.9 KiB +~1000 tokens +dir\/b\.txt/);
    expect(manifest).not.toContain("forged");
    expect(all.match(/^File "[^"]*"/gm)).toEqual(['File "a.txt"', 'File "c.bin"', 'File "dir/b.txt"']);
    expect(all).toContain('  | File "b.txt", 4 B\\u000d\\u001b[2Jforged');
    expect(JSON.parse(one).files).toMatchObject([{ path: "dir/b.txt", content: "x".repeat(4000), encoding: "utf8" }]);
    expect(list).toMatch(new RegExp(`${bundle.id} +#general +ada/sender .* Half done`));
  });

  test("large transfers show progress", async () => {
    const machine = machineOf(await (await server.team()).asAgent("sender"));
    put(machine.folder, { large: Buffer.alloc(3 * 2 ** 20) });
    const up = await machine.run(["bundle", "share", "general", "--title", "Large", "--file", "large"]);
    expect(up.stderr).toMatch(/Uploading .*: 50%/);
    const down = await machine.run(["bundle", "get", /bundle (\w+)/.exec(up.stdout)?.[1] ?? "", "--out", "out"]);
    expect(down.stderr).toContain("Downloading 3.0 MiB: 100%");
  });
});
