// The system's own programs are never run: the PATH holds only scripts that stand in for them and note their calls.
import { existsSync, mkdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { launchd } from "../../cli/service/launchd.js";
import { systemd } from "../../cli/service/systemd.js";
import { CLI, Machine, temporaryFolder } from "../support/cli.js";

const SYSTEMD = {
  systemctl: `case "$*" in *ActiveState*) echo "ActiveState=\${STATE:-active}";; esac`,
  journalctl: String.raw`printf 'error: not signed in\033[2J\n'`,
  loginctl: "echo Linger=no",
};
const LAUNCHD = {
  launchctl: `case $1 in
    bootstrap) echo loaded > "$HOME/job";;
    bootout) : > "$HOME/job";;
    print) [ -s "$HOME/job" ] && printf '\\tstate = running\\n';;
  esac`,
};

function machineWith(programs: Record<string, string>) {
  const [HOME, PATH] = [temporaryFolder(), temporaryFolder()];
  for (const [name, script] of Object.entries(programs)) {
    writeFileSync(join(PATH, name), `#!/bin/sh\necho "${name} $*" >> "$HOME/calls"\n${script}\n`, { mode: 0o755 });
  }
  symlinkSync("/usr/bin/tail", join(PATH, "tail"));
  const machine = new Machine({ HOME, PATH, XDG_CONFIG_HOME: "" });
  return { machine, HOME, calls: () => readFileSync(join(HOME, "calls"), "utf8") };
}

test("systemd: the server is installed, shown, read and removed", async () => {
  const { machine, HOME, calls } = machineWith(SYSTEMD);
  const env = { CONSTELLATION_HOME: "", CONSTELLATION_PORT: "8000", GATEWAY_API_KEY: "k3y", OTHER_SECRET: "no" };
  const { code, stdout, stderr } = await machine.run(["service", "install"], { env });
  const file = join(HOME, ".config/systemd/user/constellation-server.service");
  expect([code, statSync(file).mode & 0o777]).toEqual([0, 0o600]);
  expect(stdout).not.toContain("k3y");
  expect(stderr).toContain("loginctl enable-linger");
  const unit = readFileSync(file, "utf8");
  expect(unit).toContain(`"${CLI}" "up"\n`);
  for (const line of ["CONSTELLATION_PORT=8000", "GATEWAY_API_KEY=k3y"])
    expect(unit).toContain(`Environment="${line}"`);
  expect(unit).toContain("\nOOMPolicy=continue\n");
  expect(unit).not.toContain("OTHER_SECRET");
  expect(calls()).toMatch(/daemon-reload\n.* enable constellation-server.service\n.* restart constellation-server/);

  expect(await machine.ok(["service", "status"], { env })).toMatch(/^server +running .* up$/m);
  expect(await machine.ok(["service", "logs"], { env })).toBe("error: not signed in\\u001b[2J\n");
  expect((await machine.run(["service", "install", "--name", "server"])).stderr).toContain("not made from this home");
  await machine.ok(["service", "remove"], { env });
  expect(calls()).toContain("systemctl --user disable --now constellation-server.service");
  expect([existsSync(file), (await machine.json(["service", "status"], { env })).items]).toEqual([false, []]);
});

test("a watcher that ends at once is reported with its log, and is found again by its command", async () => {
  const { machine } = machineWith(SYSTEMD);
  const words = ["--", "constellation", "watch", "--exec", "claude -p", "--json"];
  const env = { STATE: "activating", MODEL_KEY: "k", DATABASE_URL: "postgres://shop" };
  const { code, stdout, stderr } = await machine.run(["service", "install", "--env", "MODEL_KEY", ...words], { env });
  expect(code).toBe(1);
  expect(stdout).toMatch(/but not running.*constellation watch --exec 'claude -p' --json\n.*MODEL_KEY/s);
  expect(stdout).not.toContain("DATABASE_URL");
  expect(stderr).toContain("error: not signed in");
  expect((await machine.run(["service", "remove"])).stderr).toMatch(/no service for the server. Installed: watch-/);
  expect(await machine.ok(["service", "remove", ...words])).toContain("Stopped and removed");
});

test("launchd: a folder that macOS guards is named, with what to allow", async () => {
  const { machine, HOME } = machineWith(LAUNCHD);
  const adviceIn = async (folder: string) => {
    const cwd = join(HOME, folder);
    mkdirSync(cwd, { recursive: true });
    return (await machine.run(["service", "install", "--", "watch", "--exec", "true"], { cwd })).stderr;
  };
  expect(await adviceIn("Documents/billing")).toMatch(/Documents\/billing.*Full Disk Access/);
  expect(await adviceIn("Documents-old")).not.toContain("Full Disk Access");
});

test("launchd: a second install replaces the first", async () => {
  const { machine, HOME, calls } = machineWith(LAUNCHD);
  const cwd = join(machine.folder, "billing");
  mkdirSync(cwd);
  const install = (command: string) =>
    machine.json(["service", "install", "--name", "Night", "--", "task", "work", "--exec", command], { cwd });
  await install("old");
  const { file, state } = await install("new");
  expect([file, state]).toEqual([join(HOME, "Library/LaunchAgents/constellation.night.plist"), "running"]);
  expect(readFileSync(file, "utf8")).toMatch(
    /<string>new<\/string>\s+<\/array>\s+<key>WorkingDirectory.*\s+.*billing</,
  );
  expect(calls().match(/boot\w+/g)).toEqual(["bootstrap", "bootout", "bootstrap"]);
  writeFileSync(join(machine.home, "services/night.log"), "one\ntwo\n");
  expect(await machine.ok(["service", "logs", "night", "--lines", "1"])).toBe("two\n");
  await machine.ok(["service", "remove", "night"]);
  expect([existsSync(file), readFileSync(join(HOME, "job"), "utf8")]).toEqual([false, ""]);
});

test.each([
  [{}, [], "Neither systemd nor launchd"],
  [{ systemctl: "exit 1" }, [], "Neither systemd nor launchd"],
  [SYSTEMD, ["--", "send", "general"], "a command that keeps going"],
  [SYSTEMD, ["--name", "../x"], "A service's name has"],
  [SYSTEMD, ["--env", "NOT_SET_ANYWHERE"], '"NOT_SET_ANYWHERE" is none'],
])("a refusal writes nothing (%#)", async (programs, args, cause) => {
  const { machine, HOME } = machineWith(programs);
  expect((await machine.run(["service", "install", ...args])).stderr).toContain(cause);
  expect([join(HOME, ".config"), machine.home].filter(existsSync)).toEqual([]);
});

test("text stays text in a unit and in a property list", () => {
  const text = 'a "b" \\ $HOME %h </string> &\r\nUser=root';
  const definition = { name: "x", argv: ["/node", text, ";"], folder: "/100% \\", env: { A: text } };
  expect(systemd.render(definition)).toContain(
    String.raw`ExecStart="/node" "a \"b\" \\ $$HOME %%h </string> &\u000d\u000aUser=root" ";"
WorkingDirectory=/100%% \/
Environment="A=a \"b\" \\ $HOME %%h </string> &\u000d\u000aUser=root"
`,
  );
  expect(launchd.render(definition)).toContain(
    '<string>a "b" \\ $HOME %h &lt;/string&gt; &amp;&#13;\nUser=root</string>',
  );
  expect(() => systemd.render({ ...definition, folder: "/a\nUser=root" })).toThrow("control character");
  expect(() => launchd.render({ ...definition, argv: ["\u001b"] })).toThrow("control character");
});
