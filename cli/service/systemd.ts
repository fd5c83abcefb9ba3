import { existsSync, rmSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { setting } from "../../home/folder.js";
import { EXIT, UsageError } from "../failures/errors.js";
import { ask, type Manager, RESTART_SECONDS, run, STOP_SECONDS } from "./manager.js";

const SYSTEMCTL = ["systemctl", "--user"];
const unitOf = (name: string): string => `constellation-${name}.service`;

export const systemd: Manager = {
  title: "systemd",
  isPresent: async () => (await ask([...SYSTEMCTL, "show", "--property=Version"])) !== undefined,
  fileOf: (name) => join(setting("XDG_CONFIG_HOME") ?? join(homedir(), ".config"), "systemd", "user", unitOf(name)),

  render({ name, argv: [program = "", ...args], folder, env }) {
    return [
      "[Unit]",
      `Description=Constellation: ${name}`,
      "StartLimitIntervalSec=0",
      "",
      "[Service]",
      // In arguments, and only there, systemd expands variables.
      `ExecStart=${[program, ...args.map((word) => word.split("$").join("$$"))].map(quoted).join(" ")}`,
      `WorkingDirectory=${barePath(folder)}`,
      ...Object.entries(env).map(([key, value]) => `Environment=${quoted(`${key}=${value}`)}`),
      "Restart=on-failure",
      `RestartSec=${RESTART_SECONDS}`,
      `RestartPreventExitStatus=${EXIT.usage}`,
      // Only the main process is asked to stop, so that it ends what it started in the right order.
      "KillMode=mixed",
      // A test or a build that is killed for its memory would otherwise take the whole service with it.
      "OOMPolicy=continue",
      `TimeoutStopSec=${STOP_SECONDS}`,
      "",
      "[Install]",
      "WantedBy=default.target",
      "",
    ].join("\n");
  },

  async start(name) {
    await run([...SYSTEMCTL, "daemon-reload"]);
    await run([...SYSTEMCTL, "enable", unitOf(name)]);
    await run([...SYSTEMCTL, "restart", unitOf(name)]);
  },

  async remove(name) {
    if (existsSync(systemd.fileOf(name))) await run([...SYSTEMCTL, "disable", "--now", unitOf(name)]);
    else await ask([...SYSTEMCTL, "stop", unitOf(name)]);
    rmSync(systemd.fileOf(name), { force: true });
    await run([...SYSTEMCTL, "daemon-reload"]);
  },

  async state(name) {
    const shown = await run([...SYSTEMCTL, "show", "--property=ActiveState", unitOf(name)]);
    if (/^ActiveState=active$/m.test(shown)) return "running";
    return /^ActiveState=activating$/m.test(shown) ? "restarting" : "stopped";
  },

  logCommand: (name, lines, follow) => [
    ...["journalctl", `--user-unit=${unitOf(name)}`, `--lines=${lines}`, "--no-pager"],
    ...(follow ? ["--follow"] : []),
  ],

  async caveat() {
    const shown = await ask(["loginctl", "show-user", String(process.getuid?.()), "--property=Linger"]);
    return shown?.includes("Linger=yes")
      ? undefined
      : "It stops when you log out. To keep it running then, and to start it at boot: loginctl enable-linger";
  },
};

function quoted(word: string): string {
  const code = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return `"${word
    .replace(/["\\]/g, "\\$&")
    .replace(/\p{Cc}/gu, code)
    .replaceAll("%", "%%")}"`;
}

/** This setting knows no quoting. A final slash keeps a space from being trimmed, and a backslash from joining lines. */
function barePath(path: string): string {
  if (/\p{Cc}/u.test(path)) throw new UsageError("systemd cannot name a folder with a control character in its path.");
  return path.replaceAll("%", "%%").replace(/[\s\\]$/, "$&/");
}
