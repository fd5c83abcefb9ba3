import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import fc from "fast-check";
import { describe, expect, onTestFinished, test } from "vitest";
import { checkBundlePaths, normalizeBundlePath, pathsInPatch } from "../../domain/paths.js";

const words = (text) => text.trim().split(/\s+/);
const SECRET =
  words(`.env web/.env.staging prod.env .envrc .env.example.bak .ssh/known_hosts id_ed25519_work tls/site.pem
  site.key.old AuthKey.p8 vault.kdbx .aws/credentials .config/gcloud/credentials.db ci-service-account.json .npmrc
  .cargo/credentials.toml .config/gh/hosts.yml prod.kubeconfig .kube/config state.tfstate.backup secrets.yaml .zsh_history`);

describe("checkBundlePaths", () => {
  test.each(SECRET)("refuses %s", (path) => {
    expect(checkBundlePaths(["README.md", path])).toEqual([{ path, reason: expect.any(String) }]);
  });

  test("accepts their look-alikes", () => {
    const paths =
      words(`.env.example .env.local.sample example.env src/env.ts id_rsa.pub site.crt src/api.key.ts .gitignore
      docs/secrets.md secrets.example.yaml src/credentials.ts pkg/kubeconfig.go a..b [id]/page.tsx 資料/メモ.md .env/lib/a.py`);
    expect(checkBundlePaths(paths)).toEqual([]);
  });

  test("no case, separator, folder or trailing dot gets a secret path through", () => {
    const respelled = fc
      .tuple(
        fc.constantFrom(...SECRET),
        fc.constantFrom("", "./", "a/b/"),
        fc.constantFrom("/", "\\", "//", "/./", "./", " /"),
        fc.constantFrom("", ".", " ", ". .", "\u200b", "::$DATA"),
        fc.infiniteStream(fc.boolean()),
      )
      .map(([path, folder, separator, tail, upper]) =>
        (folder + path.replaceAll("/", separator) + tail).replace(/[a-z]/g, (c) =>
          upper.next().value ? c.toUpperCase() : c,
        ),
      );
    fc.assert(
      fc.property(respelled, (path) => checkBundlePaths([path]).length === 1),
      { seed: 3, numRuns: 1000 },
    );
  });

  test.each([
    ["", /empty/],
    ["./", /empty/],
    ["/etc/hosts", /absolute/],
    ["d:notes.txt", /absolute/],
    ["\\\\server\\a", /absolute/],
    ["a/../b", /"\.\."/],
    ["a/.. /b", /only dots/],
    ["a\nb", /control/],
    ["a\u202eb", /control/],
    ["lib/.Git/hooks/pre-commit", /git's own/],
    ["GIT~1/config", /git's own/],
    ["é".repeat(128), /255 bytes/],
    ["a/".repeat(600), /1024 bytes/],
  ])("names what is wrong with %j", (path, reason) => {
    expect(checkBundlePaths([path])).toEqual([{ path, reason: expect.stringMatching(reason) }]);
  });

  test.each([
    ["a.ts", "a.ts"],
    ["src/a.ts", ".\\src\\a.ts"],
    ["Makefile", "makefile"],
    ["caf\u00e9", "cafe\u0301"],
    ["a", "a."],
  ])("%j and %j are one file", (first, second) => {
    expect(checkBundlePaths([first, second]).map(({ path }) => path)).toEqual([second]);
  });

  test("a file cannot also be a folder", () => {
    expect(checkBundlePaths(["src/a/b.ts", "src/a.ts", "src/A", "src/a-b"])).toEqual([
      { path: "src/A", reason: 'is a file, but also a folder of "src/a/b.ts"' },
    ]);
  });
});

test("normalizeBundlePath tidies separators, and keeps what makes a path bad", () => {
  expect([".\\Src\\\\a.ts", "a/./b/", "/a", "../a"].map(normalizeBundlePath)).toEqual([
    "Src/a.ts",
    "a/b",
    "/a",
    "../a",
  ]);
  fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom(..."ab./\\ :") }), (path) => {
      const normal = normalizeBundlePath(path);
      expect(normalizeBundlePath(normal)).toBe(normal);
      expect(checkBundlePaths([normal]).length).toBe(checkBundlePaths([path]).length);
    }),
    { seed: 3, numRuns: 1000 },
  );
});

describe("pathsInPatch", () => {
  test.each(["core.quotePath=true", "core.quotePath=false", "diff.mnemonicPrefix=true"])(
    "reads git's output with %s",
    (setting) => {
      const folder = mkdtempSync(join(tmpdir(), "paths-"));
      onTestFinished(() => rmSync(folder, { recursive: true }));
      const git = (args) => execFileSync("git", ["-c", setting, ...args.split(" ")], { cwd: folder, encoding: "utf8" });
      const write = (path, content) => {
        mkdirSync(dirname(join(folder, path)), { recursive: true });
        writeFileSync(join(folder, path), content);
      };
      git("init -q");
      write("old name.txt", "renamed\n");
      write("source.txt", "copied\n");
      write("gone.txt", "deleted\n");
      write("query.sql", "-- a/not-a-path\n");
      git("add .");
      const tree = git("write-tree").trim();
      renameSync(join(folder, "old name.txt"), join(folder, "né w.txt"));
      rmSync(join(folder, "gone.txt"));
      const written = {
        "query.sql": "++ b/nor-this\n",
        "copy.txt": "copied\n",
        "x b/empty": "",
        'say "設".md': "1\n",
        "a/.env": "\0",
      };
      for (const [path, content] of Object.entries(written)) write(path, content);
      git("add -Af .");

      const patch = git(`diff --cached --binary --find-copies-harder ${tree}`);

      const expected = [...Object.keys(written), "old name.txt", "né w.txt", "source.txt", "gone.txt"].sort();
      expect(pathsInPatch(patch).sort()).toEqual(expected);
      expect(pathsInPatch(patch.replaceAll("\n", "\r\n")).sort()).toEqual(expected);
    },
  );

  test("reads a plain unified diff", () => {
    expect(pathsInPatch("--- .env.orig\t2031-01-05\n+++ .env\t2031-01-06\n@@ -1 +1 @@\n-a\n+b\n")).toEqual([
      ".env.orig",
      ".env",
    ]);
  });

  test("a hunk that is shorter than it says does not hide the next file", () => {
    const patch = "--- a/x\n+++ b/x\n@@ -1,99 +1,99 @@\n-a\ndiff --git a/.env b/.env\nnew file mode 100644\n";
    expect(pathsInPatch(patch)).toEqual(["x", ".env"]);
  });
});
