import fc from "fast-check";
import { expect, test } from "vitest";
import { describeConcern, findConcerns } from "../../domain/ask-first/index.js";
import { githubToken, pemBlock, sampleSecrets } from "../support/secrets.js";

/** `changes` has each changed file's new contents, or null for one that is deleted. */
function concerns(before, changes, protection = {}) {
  const sides = { before, after: { ...before, ...changes } };
  const read = async (side, path) =>
    typeof sides[side][path] === "string" ? Buffer.from(sides[side][path]) : undefined;
  return findConcerns({ paths: Object.keys(changes), read }, { check: "true", ...protection });
}

async function protectedAmong(paths, protection, before = {}) {
  const found = await concerns(before, Object.fromEntries(paths.map((path) => [path, "changed"])), protection);
  return found.filter(({ kind }) => kind === "protected").map(({ path }) => path);
}

test("CI's files, git's hooks and coding tools' settings are protected, and their neighbours are not", async () => {
  const guarded = [
    ...[".github/workflows/ci.yml", ".gitlab-ci.yml", ".circleci/config.yml", "Jenkinsfile", ".ci/run"],
    ...[".husky/pre-commit", ".pre-commit-config.yaml", "lefthook.yml", "tools/hooks/pre-push"],
    ...[".claude/settings.json", "web/.Claude/settings.json", ".mcp.json", ".codex/config.toml", "AGENTS.md"],
  ];
  const free = ["src/hooks/use-it.ts", "src/ci/a.ts", ".github/ISSUE_TEMPLATE/bug.md", "docs/agents.txt", "Makefile"];
  expect(await protectedAmong([...guarded, ...free], { hooksPath: "tools/hooks" })).toEqual(guarded);
});

test.each([
  ["db/migrations", ["db/migrations/1.sql"]],
  ["./db/**", ["db/migrations/1.sql"]],
  ["db\\migrations\\", ["db/migrations/1.sql"]],
  ["*.{sql,tsx}", ["db/migrations/1.sql", "app/[id]/page.tsx"]],
  ["app/[id]/**, src/a.ts", ["app/[id]/page.tsx", "src/a.ts"]],
  ["src/b.ts", []],
])("--protect %s", async (glob, expected) => {
  expect(await protectedAmong(["db/migrations/1.sql", "app/[id]/page.tsx", "src/a.ts"], { protect: [glob] })).toEqual(
    expected,
  );
});

const manifest = (scripts, rest = {}) => JSON.stringify({ scripts, ...rest });
const PROJECT = {
  "package.json": manifest({
    pretest: "node scripts/prepare.mjs",
    test: "npm run -s test:unit && eslint src/a.js",
    "test:unit": "cross-env CI=1 node --import ./scripts/hook.js scripts/unit",
    start: "node src/a.js",
    loop: "npm run loop",
  }),
  "web/package.json": manifest({ test: "tsx run.ts" }),
  Makefile: "include rules.mk\nPY := python3\nall:\n\tcc src/a.c\ntest: lint\n\t@$(PY) t.py\nrun:\n\tnode src/a.js\n",
  "rules.mk": "lint:\n\t./bin/lint src/a.js\n",
  "scripts/check.sh": '#!/bin/sh\n# node src/a.js\nset -e\n. "$(dirname "$0")/lib.sh"\npython -m t > src/a.js\n',
};
const FILES = [
  ...["scripts/prepare.mjs", "scripts/hook.js", "scripts/unit.js", "web/run.ts", "Makefile", "rules.mk", "bin/lint"],
  ...["scripts/check.sh", "scripts/lib.sh", "t.py", "src/a.js", "src/a.c"],
];
const NPM_TEST = FILES.slice(0, 3);
const CHECK_SH = ["scripts/check.sh", "scripts/lib.sh", "t.py"];

test.each([
  ["npm test", NPM_TEST],
  ["CI=1 timeout 60 yarn test 2>&1 | tee log", NPM_TEST],
  ["npm run loop", []],
  ["npx run-s 'test:*'", ["scripts/hook.js", "scripts/unit.js"]],
  ["(cd web && tsx run.ts); ./bin/lint", ["web/run.ts", "bin/lint"]],
  ["pnpm -r test", [...NPM_TEST, "web/run.ts"]],
  ["make -j4 test", ["Makefile", "rules.mk", "bin/lint", "t.py"]],
  ["./scripts/check.sh", CHECK_SH],
  [`docker run --rm img bash -c "sh 'scripts/check.sh'"`, CHECK_SH],
  ["uv run python t.py src/a.c", ["t.py"]],
  ["node --check src/a.js && ! grep -q 'node src/a.js' src/a.c && test -f t.py && tsc src/a.js", []],
])("the check %s protects what it runs, and not what it reads", async (check, expected) => {
  expect(await protectedAmong(FILES, { check }, PROJECT)).toEqual(expected);
});

test("the set-up and --done-when count too, from the folder that they run in", async () => {
  const protection = { setup: "sh up.sh", doneWhen: "node ../done.js", folder: "web" };
  const found = await concerns({}, { "web/up.sh": "", "up.sh": "", "done.js": null }, protection);
  expect(found.map(describeConcern)).toEqual(['"web/up.sh" is part of the set-up', '"done.js" is part of --done-when']);
});

test.each([
  ["a dependency", manifest({ b: "2", a: "1" }, { dependencies: { zod: "4" } }), false],
  ["a script", manifest({ a: "true", b: "2" }), true],
  ["a new script", manifest({ a: "1", b: "2", postinstall: "x" }), true],
  ["its deletion", null, true],
])("in any package.json, %s asks first: %s", async (_, after, asks) => {
  const path = "packages/a/package.json";
  expect(await concerns({ [path]: manifest({ a: "1", b: "2" }) }, { [path]: after })).toHaveLength(Number(asks));
});

test("a denied path is a leak, and a template is not", async () => {
  expect(await concerns({}, { ".env": "A=1", ".env.example": "A=" })).toEqual([
    { kind: "leak", path: ".env", reason: "is an environment file" },
  ]);
});

test("a credential is found when it is added, never quoted, and not found again once it is there", async () => {
  await fc.assert(
    fc.asyncProperty(fc.integer({ min: 1, max: 1e6 }), fc.nat(), async (seed, pick) => {
      const samples = sampleSecrets(seed);
      const { text, secret, kind } = samples[pick % samples.length];
      const file = `first\n${text}\n`;
      const added = await concerns({ a: "first\n" }, { a: file });
      expect(added).toEqual([{ kind: "leak", path: "a", reason: expect.stringContaining(`(${kind}) on line`) }]);
      expect(JSON.stringify(added)).not.toContain(secret);
      expect(await concerns({ a: file }, { a: `zero\n${file}last\n`.replaceAll("\n", "\r\n") })).toEqual([]);
      expect(await concerns({ a: file }, { a: null, b: file })).toEqual([]);
    }),
    { seed: 20, numRuns: 100 },
  );
});

test("a new credential is found beside an old one, inside a key, in a name, and when it leaves .env", async () => {
  const [old, fresh] = [githubToken(1), githubToken(2)];
  const [key, other] = [pemBlock("RSA PRIVATE KEY", 1), pemBlock("RSA PRIVATE KEY", 2)];
  const found = await concerns(
    { a: old, b: key.text, ".env": `TOKEN=${githubToken(3)}` },
    {
      a: `${old} ${fresh}`,
      b: key.text.replace(key.body[3], other.body[3]),
      c: githubToken(3),
      ".env": null,
      [fresh]: "",
    },
  );
  expect(found.map(describeConcern)).toEqual([
    '"a" adds a credential (github-token) on line 1',
    '"b" adds a credential (private-key) on line 5',
    '"c" adds a credential (github-token) on line 1',
    '".env" is an environment file',
    '"[redacted:github-token]" has a credential (github-token) in its name',
  ]);
});
