import { execFile } from "node:child_process";
import {
  chmodSync,
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import fc from "fast-check";
import jsonc from "jsonc-parser";
import { parse as parseToml } from "smol-toml";
import { describe, expect, test } from "vitest";
import { lastingNodePath } from "../../cli/connect/node-path.js";
import { claudeCodeSettings } from "../../coding-tools/claude-code/settings.js";
import { BUNDLE_TOOLS, MESSAGE_TOOLS } from "../../coding-tools/settings/approvals.js";
import { removeValue, setValue } from "../../coding-tools/settings/json.js";
import { removeTable, setTable } from "../../coding-tools/settings/toml.js";
import { TOOLS } from "../../tools/index.js";
import { startMcp } from "../mcp/support.js";
import { Machine, temporaryFolder } from "../support/cli.js";
import { useServer } from "../support/server.js";
import { signedInTeam } from "./team.js";

const server = useServer({ worker: false });

const JSON_FILE =
  '\ufeff{\r\n\t// mine\r\n\t"mcpServers": {\r\n\t\t"other": {"command": "x"} // kept\r\n\t},\r\n\t"n": 1.50\r\n}\r\n';
const TOML_FILE = '\ufeff# mine\r\nmodel = "x"\r\n\r\n[mcp_servers.other] # kept\r\ncommand = "x"\r\n';
const FILES = {
  "claude-code": ".claude.json",
  codex: ".codex/config.toml",
  cursor: ".cursor/mcp.json",
  gemini: ".gemini/settings.json",
};

function userHome() {
  const home = temporaryFolder();
  const write = (name: string, text: string | Buffer) => {
    mkdirSync(dirname(join(home, name)), { recursive: true });
    writeFileSync(join(home, name), text, { mode: 0o640 });
  };
  const read = (name: string) => readFileSync(join(home, name), "utf8");
  return { home, write, read, env: { HOME: home, CODEX_HOME: "", CLAUDE_CONFIG_DIR: "", GEMINI_CLI_HOME: "" } };
}

function serverIn(file: string, text: string) {
  const plain = text.replace("\ufeff", "");
  return (file.endsWith(".toml") ? parseToml(plain).mcp_servers : jsonc.parse(plain).mcpServers).constellation;
}

test.each(Object.entries(FILES))("%s: the entry works, and the file is otherwise as it was", async (tool, file) => {
  const { ada } = await signedInTeam(server);
  const { home, write, read, env } = userHome();
  const original = file.endsWith(".toml") ? TOML_FILE : JSON_FILE;
  write("dotfiles/real", original);
  mkdirSync(dirname(join(home, file)), { recursive: true });
  symlinkSync(join(home, "dotfiles/real"), join(home, file));

  await ada.ok(["connect", tool], { env });
  const connected = read(file);
  expect(connected).not.toMatch(/cst_|[^\r]\n/);
  expect(lstatSync(join(home, file)).isSymbolicLink()).toBe(true);
  expect(statSync(join(home, file)).mode & 0o777).toBe(0o640);
  const { command, args, env: variables } = serverIn(file, connected);
  const expanded = Object.entries(variables).map(([name, value]) => [name, value.replace(/^\$\{.*\}$/, "")]);
  const { call } = await startMcp({ command, args, env: { ...Object.fromEntries(expanded), PATH: "" } });
  expect(await call("who")).toContain(`You are @${ada.agent},`);

  expect(await ada.ok(["connect", tool], { env })).toContain("already connected");
  expect(read(file)).toBe(connected);
  await ada.ok(["connect", tool, "--remove"], { env });
  expect(read(file)).toBe(original);
});

test("Claude Code's hooks run in a shell as written, beside the user's own", async () => {
  const { owner, ada } = await signedInTeam(server);
  const { write, read, env } = userHome();
  const own = { hooks: [{ type: "command", command: "notify-send constellation hook stop" }] };
  const original = `${JSON.stringify({ hooks: { Stop: [own] }, model: "x" }, null, 2)}\n`;
  write(".claude/settings.json", original);
  await ada.ok(["connect", "claude-code"], { env });
  await ada.ok(["connect", "Claude-Code", "--agent", ada.agent], { env });

  const { hooks } = JSON.parse(read(".claude/settings.json"));
  expect(Object.keys(hooks).sort()).toEqual([
    "PostToolUse",
    "PostToolUseFailure",
    "SessionEnd",
    "SessionStart",
    "Stop",
    "UserPromptSubmit",
  ]);
  expect(hooks.Stop).toEqual([own, { hooks: [expect.anything(), expect.objectContaining({ asyncRewake: true })] }]);
  await owner.send("general", { text: "hello" });
  const shell = promisify(execFile)("/bin/sh", ["-c", hooks.SessionStart[0].hooks[0].command], {
    env: { PATH: "", CONSTELLATION_HOOK_TIMEOUT_MS: "60000" },
  });
  shell.child.stdin.end('{"session_id": "one"}');
  expect((await shell).stdout).toContain("> hello");

  await ada.ok(["connect", "claude-code", "--remove"], { env });
  expect(read(".claude/settings.json")).toBe(original);
});

test.each([
  ["claude-code", ".claude/settings.json", '{\n"hooks": ', "not valid JSON (ValueExpected on line 2)"],
  ["cursor", ".cursor/mcp.json", '{"mcpServers": []}', '"mcpServers" is not an object'],
  ["gemini", ".gemini/settings.json", Buffer.from("\ufeff{}", "utf16le"), "not UTF-8"],
  ["codex", ".codex/config.toml", "model = ", "not valid TOML"],
])("%s: an unsound file stops everything", async (tool, file, content, cause) => {
  const { home, write, read, env } = userHome();
  write(file, content);
  const { code, stderr } = await new Machine().run(["connect", tool], { env });
  expect([code, read(file)]).toEqual([1, content.toString()]);
  expect(stderr).toContain(cause);
  expect(stderr).toContain(join(home, file));
  expect(existsSync(join(home, ".claude.json"))).toBe(false);
});

test("--project writes in the checkout; a token in the environment is only named", async () => {
  const { home, env } = userHome();
  const machine = new Machine({ ...env, CONSTELLATION_URL: server.url, CONSTELLATION_TOKEN: "cst_secret" });
  await machine.ok(["connect", "gemini", "--remove"]);
  await machine.ok(["connect", "codex", "--project"]);
  const text = readFileSync(join(machine.folder, FILES.codex), "utf8");
  expect(serverIn(FILES.codex, text).env_vars).toEqual([
    "CONSTELLATION_URL",
    "CONSTELLATION_TOKEN",
    "CONSTELLATION_CLAIM",
  ]);
  expect(text).not.toContain("cst_secret");
  expect([".codex", ".gemini"].filter((name) => existsSync(join(home, name)))).toEqual([]);
});

test("Codex and Gemini CLI pass a worker's identity on to the tools, though none was set at connect", async () => {
  const { read, env } = userHome();
  for (const tool of ["codex", "gemini"]) await new Machine(env).ok(["connect", tool]);
  const names = ["CONSTELLATION_URL", "CONSTELLATION_TOKEN", "CONSTELLATION_CLAIM"];
  expect(serverIn(FILES.codex, read(FILES.codex)).env_vars).toEqual(names);
  expect(serverIn(FILES.gemini, read(FILES.gemini)).env).toMatchObject(
    Object.fromEntries(names.map((name) => [name, `\${${name}}`])),
  );
});

describe("calls without approval", () => {
  test("every tool is counted as one for messages or one for bundles", () => {
    expect([...MESSAGE_TOOLS, ...BUNDLE_TOOLS].toSorted()).toEqual(TOOLS.local.map(({ name }) => name).toSorted());
  });

  test("Claude Code gets rules for the message tools, and the user's own choices stay", async () => {
    const { write, read, env } = userHome();
    const machine = new Machine(env);
    const permissions = { allow: ["Bash(ls)"], ask: ["mcp__constellation__send"] };
    const original = JSON.stringify({ permissions }, null, 2);
    write(".claude/settings.json", original);
    await machine.ok(["connect", "claude-code"]);
    expect(serverIn(".json", read(".claude.json")).alwaysLoad).toBe(true);
    write(".claude.json", read(".claude.json").replace('"alwaysLoad": true', '"alwaysLoad": false'));
    expect(await machine.ok(["connect", "claude-code"])).toContain("already connected");
    expect(JSON.parse(read(".claude/settings.json")).permissions).toEqual({
      ...permissions,
      allow: ["Bash(ls)", ...MESSAGE_TOOLS.map((name) => `mcp__constellation__${name}`)],
    });
    await machine.ok(["connect", "claude-code", "--remove"]);
    expect(read(".claude/settings.json")).toBe(original);
  });

  test("Gemini CLI gets a policy for each connection, which goes with it", async () => {
    const { home, read, env } = userHome();
    const machine = new Machine(env);
    const policies = () => readdirSync(join(home, ".gemini/policies"));
    await machine.ok(["connect", "gemini"]);
    await machine.ok(["connect", "gemini", "--project"]);
    expect(policies()).toHaveLength(2);
    expect(parseToml(read(".gemini/policies/constellation.toml")).rule).toMatchObject([
      { toolName: MESSAGE_TOOLS, decision: "allow", modes: ["default", "autoEdit", "yolo"] },
      { toolName: BUNDLE_TOOLS, decision: "allow", modes: ["autoEdit"] },
    ]);
    await machine.ok(["connect", "gemini", "--project", "--remove"]);
    expect(policies()).toEqual(["constellation.toml"]);
    await machine.ok(["connect", "gemini", "--remove"]);
    expect(policies()).toEqual([]);
  });

  test("the user's own rules in that policy's file stay", async () => {
    const { write, read, env } = userHome();
    const machine = new Machine(env);
    const file = ".gemini/policies/constellation.toml";
    const own = '\ufeff[[rule]]\r\ntoolName = "x"\r\ndecision = "deny"\r\npriority = 5\r\n';
    write(file, own);
    await machine.ok(["connect", "gemini"]);
    expect(await machine.ok(["connect", "gemini"])).toContain("already connected");
    expect(parseToml(read(file).slice(1)).rule.map(({ decision }) => decision)).toEqual(["allow", "allow", "deny"]);
    await machine.ok(["connect", "gemini", "--remove"]);
    expect(read(file)).toBe(own);
  });
});

test("Node is named by a link that an upgrade keeps", () => {
  const { home, write } = userHome();
  const running = join(home, "Cellar/node@22/22.13.0/bin/node");
  write("Cellar/node@22/22.13.0/bin/node", "");
  chmodSync(running, 0o755);
  const link = (name: string, target: string) => {
    mkdirSync(dirname(join(home, name)), { recursive: true });
    symlinkSync(target, join(home, name));
    return dirname(join(home, name));
  };
  const unfit = [link("fnm_multishells/1/bin/node", running), link("other/node", process.execPath), dirname(running)];
  expect(lastingNodePath(running, unfit.join(":"))).toBe(running);
  expect(lastingNodePath(running, [...unfit, link("bin/node", running)].join(":"))).toBe(join(home, "bin/node"));
  link("opt/node@22", dirname(dirname(running)));
  expect(lastingNodePath(running, "")).toBe(join(home, "opt/node@22/bin/node"));
});

describe("editing", () => {
  test("adding to JSON and removing again keeps every value and comment", () => {
    const gap = fc.constantFrom("", " ", "\n  ", " // a, }\n", " /* b, */ ");
    const member = fc.tuple(gap, fc.json({ maxDepth: 1 }), gap);
    const property = fc.property(
      fc.array(member, { maxLength: 3 }),
      fc.boolean(),
      gap,
      fc.nat(2),
      (members, trailing, end, drop) => {
        const body = members.map(([before, value, after], n) => `${before}"k${n}": ${value}${after}`).join(",");
        const text = `{${body}${trailing && body ? "," : ""}${end}}`;
        const read = (text: string) => {
          const errors = [];
          const value = jsonc.parse(text, errors, { allowTrailingComma: true });
          return { value, errors, comments: text.match(/\/\/ a, }\n|\/\* b, \*\//g) };
        };
        const before = read(text);
        const added = setValue(text, ["servers", "ours"], { a: [1] });
        expect(read(added)).toEqual({ ...before, value: { ...before.value, servers: { ours: { a: [1] } } } });
        expect(read(removeValue(added, ["servers", "ours"]))).toEqual(before);
        const { [`k${drop}`]: _, ...rest } = before.value;
        expect(read(removeValue(text, [`k${drop}`]))).toEqual({ ...before, value: rest });
      },
    );
    fc.assert(property, { seed: 1, numRuns: 400 });
  });

  test("a matcher that the user gave our hook stays on a repeat, and goes with the hook", () => {
    const launch = (command) => ({
      command,
      args: (...words) => ["/constellation.js", ...words],
      env: {},
      passedOn: [],
    });
    const narrowed = setValue(
      claudeCodeSettings.files(undefined).hooks.add("{}", launch("/old")),
      ["hooks", "PostToolUse", 0, "matcher"],
      "Bash",
    );
    const repeated = claudeCodeSettings.files(undefined).hooks.add(narrowed, launch("/new"));
    expect(repeated).toBe(narrowed.replaceAll("/old", "/new"));
    expect(claudeCodeSettings.files(undefined).hooks.remove(repeated)).toBe("{}");
  });

  const path = ["mcp_servers", "constellation"];
  test.each([
    "",
    "a = 1",
    "a = 1\n\n",
    's = """\n[mcp_servers.constellation]\n"""\n# end\n',
    "[mcp_servers]\nb.command = 'x'\n",
  ])("TOML %j comes back byte for byte", (text) => {
    const added = setTable(text, path, { command: 'C:\\a "b"' });
    expect(serverIn(".toml", added)).toEqual({ command: 'C:\\a "b"' });
    expect(removeTable(added, path)).toBe(text);
  });

  test("a TOML entry that the user changed keeps their keys", () => {
    const text =
      '[mcp_servers."constellation"]\ncommand = "old"\nenabled = false # why\n\n[mcp_servers.constellation.env]\nA = "1"\n\n# next\n[z]\n';
    const changed = setTable(text, path, { command: "new", env: { A: "1", B: "2" } });
    expect(serverIn(".toml", changed)).toEqual({ command: "new", enabled: false, env: { A: "1", B: "2" } });
    expect(changed).toContain("enabled = false # why\n");
    expect(removeTable(changed, path)).toBe("\n# next\n[z]\n");
  });
});

test("connect writes who may wake Claude Code, by id, and a later connect replaces that", async () => {
  const { ada, owner } = await signedInTeam(server);
  const env = { HOME: temporaryFolder(), CLAUDE_CONFIG_DIR: "" };
  const connect = (...options: string[]) => ada.run(["connect", "claude-code", ...options], { env });
  const settings = () => readFileSync(join(env.HOME, ".claude/settings.json"), "utf8");
  const wakeLines = () => settings().match(/hook wake[^"]*/g);
  const bob = (await owner.participants()).items.find(({ name }) => name === "bob");

  expect((await connect("--allow", "@Bob")).stderr).toMatch(/woken by you, your agents and @Bob/);
  expect(wakeLines()).toEqual(Array(2).fill(`hook wake --allow ${bob.id}`));
  expect(await connect("--allow", "nobody")).toMatchObject({ code: 2, stderr: expect.stringContaining("nobody") });
  await connect("--anyone");
  expect(wakeLines()).toEqual(Array(2).fill("hook wake --anyone"));
  await connect("--remove");
  expect(settings()).not.toContain("hook wake");
});
