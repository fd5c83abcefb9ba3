import { execFileSync } from "node:child_process";
import { chmodSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { TOOL_NAMES } from "../../coding-tools/names.js";
import { ADAPTERS, prepareRun, toolsOnPath, whyNotReady } from "../../coding-tools/runs/index.js";
import { type Files, folderOf } from "../support/git.js";

const TOKEN = "it's a $token";
const filesIn = (folder: string) =>
  readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((path) => statSync(join(folder, path)).isFile())
    .map((path) => [path, readFileSync(join(folder, path), "utf8")]);

function prepared(tool: string, given = {}, home: Files = {}) {
  const [folder, scratch, HOME] = [folderOf(), join(folderOf(), "a scratch"), folderOf(home)];
  const env = { HOME, PATH: "/usr/bin:/bin", CONSTELLATION_TOKEN: TOKEN, OTHER_KEY: "not ours" };
  const request = { role: "work", prompt: "Ask @lead.", folder, scratch, env, mcpServer: ["/usr/bin/env"], ...given };
  return { ...prepareRun(ADAPTERS[tool], request), folder, scratch, HOME };
}

function pathWith(programs: Record<string, string>) {
  const folder = folderOf(
    Object.fromEntries(Object.entries(programs).map(([name, line]) => [name, `#!/bin/sh\n${line}`])),
  );
  for (const name of Object.keys(programs)) chmodSync(join(folder, name), 0o755);
  return folder;
}

describe.each(TOOL_NAMES)("%s", (tool) => {
  test.each(["plan", "work", "review", "watch"])(
    "to %s, gets no token, prompt or blanket flag as an argument",
    (role) => {
      const home = { ".gemini/settings.json": "{ /* mine */ }", ".cursor/cli-config.json": "{}" };
      const { args, input, env, folder, HOME } = prepared(tool, { role, extraArgs: ["--model", "big"] }, home);
      expect(args.join(" ")).not.toMatch(/token|lead|danger|bypass|yolo|--force/);
      expect(args.join(" ")).toContain("--model big");
      expect(input).toContain("@lead.");
      expect(env.CONSTELLATION_THREAD).toBeTruthy();
      expect([filesIn(folder), Object.fromEntries(filesIn(HOME))]).toEqual([[], home]);
    },
  );

  test("is reported if it is missing", async () => {
    const use = { folder: folderOf(), env: { PATH: folderOf() } };
    expect(await whyNotReady(ADAPTERS[tool], use)).toContain(`no \`${ADAPTERS[tool].program}\` on the PATH`);
  });
});

test("our server gets the run's variables, whatever the tool passes on, from a file that only the user can read", () => {
  const { scratch, folder } = prepared("codex");
  const script = join(scratch, "mcp.sh");
  const printed = execFileSync("/bin/sh", [script], { env: { CONSTELLATION_TOKEN: "another's" }, encoding: "utf8" });
  expect(printed.split("\n")).toEqual(
    expect.arrayContaining([`CONSTELLATION_TOKEN=${TOKEN}`, `CONSTELLATION_FOLDER=${folder}`]),
  );
  expect(printed).not.toContain("OTHER_KEY");
  expect(statSync(script).mode & 0o077).toBe(0);
});

test("a command of several parts is allowed under one name, and none of its parts is", () => {
  const { args, env, input, folder } = prepared("claude-code", {
    commands: { setup: "npm ci", check: "rm -f old && pwd" },
  });
  expect(args.filter((arg) => arg.startsWith("Bash"))).toEqual(["Bash(npm ci *)", "Bash(constellation-check *)"]);
  expect(input).toContain("constellation-check");
  expect(execFileSync("constellation-check", { env, encoding: "utf8" })).toBe(`${folder}\n`);
});

test("Cursor keeps the user's rules and sign-in, and a reviewer may not write", () => {
  const mine = { model: "big", permissions: { allow: ["Shell(ls)"], deny: ["Read(.env)"] } };
  const home = { ".cursor/cli-config.json": `\ufeff${JSON.stringify(mine)}`, ".cursor/auth.json": "mine" };
  const settingsFor = (role: string) => {
    const { env } = prepared("cursor", { role, commands: { check: "npm test" } }, home);
    expect(readFileSync(join(env.CURSOR_CONFIG_DIR, "auth.json"), "utf8")).toBe("mine");
    return JSON.parse(readFileSync(join(env.CURSOR_CONFIG_DIR, "cli-config.json"), "utf8"));
  };
  expect(settingsFor("work")).toEqual({
    model: "big",
    permissions: {
      allow: expect.arrayContaining(["Shell(ls)", "Shell(npm:test)", "Write(**)"]),
      deny: ["Read(.env)", "Mcp(constellation:*)"],
    },
  });
  expect(settingsFor("review").permissions.deny).toContain("Write(**)");
});

test("settings that do not parse are named", () => {
  expect(() => prepared("gemini", {}, { ".gemini/settings.json": "{" })).toThrow(
    /settings\.json: it is not valid JSON/,
  );
});

test("tools are found on the PATH, and asked for their sign-in without a token", async () => {
  const PATH = pathWith({ codex: '[ -z "$CONSTELLATION_TOKEN" ] && echo Not logged in >&2', claude: "exit 2" });
  const ready = (tool: string, env = {}, extraArgs = []) =>
    whyNotReady(ADAPTERS[tool], { folder: folderOf(), env: { PATH, HOME: folderOf(), ...env }, extraArgs });
  expect(toolsOnPath({ PATH })).toEqual(["claude-code", "codex"]);
  expect(await ready("codex", { CONSTELLATION_TOKEN: TOKEN })).toMatch(/not signed in. Run `codex login`/);
  // Where it cannot be known, the first run tells.
  const unknown = [ready("codex", { CODEX_API_KEY: "k" }), ready("codex", {}, ["--oss"]), ready("claude-code")];
  expect(await Promise.all(unknown)).toEqual([undefined, undefined, undefined]);
});
