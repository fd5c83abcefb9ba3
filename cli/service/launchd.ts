import { rmSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { UsageError } from "../failures/errors.js";
import { ask, type Manager, RESTART_SECONDS, run, STOP_SECONDS } from "./manager.js";
import { recordsFolder } from "./records.js";

type Value = string | number | boolean | Value[] | { [key: string]: Value };

const domain = (): string => `gui/${process.getuid?.()}`;
const labelOf = (name: string): string => `constellation.${name}`;
const targetOf = (name: string): string => `${domain()}/${labelOf(name)}`;
const logOf = (name: string): string => join(recordsFolder(), `${name}.log`);
const describe = (name: string): Promise<string | undefined> => ask(["launchctl", "print", targetOf(name)]);

export const launchd: Manager = {
  title: "launchd",
  isPresent: async () => (await ask(["launchctl", "print-disabled", domain()])) !== undefined,
  fileOf: (name) => join(homedir(), "Library", "LaunchAgents", `${labelOf(name)}.plist`),

  render({ name, argv, folder, env }) {
    const job = {
      Label: labelOf(name),
      ProgramArguments: argv,
      WorkingDirectory: folder,
      EnvironmentVariables: env,
      RunAtLoad: true,
      KeepAlive: { SuccessfulExit: false },
      ThrottleInterval: RESTART_SECONDS,
      ExitTimeOut: STOP_SECONDS,
      // launchd would otherwise slow its use of processor and disk.
      ProcessType: "Interactive",
      StandardOutPath: logOf(name),
      StandardErrorPath: logOf(name),
    };
    return ['<?xml version="1.0" encoding="UTF-8"?>', '<plist version="1.0">', ...xml(job), "</plist>", ""].join("\n");
  },

  async start(name) {
    await unload(name);
    writeFileSync(logOf(name), "", { flag: "a", mode: 0o600 });
    await run(["launchctl", "enable", targetOf(name)]);
    await run(["launchctl", "bootstrap", domain(), launchd.fileOf(name)]);
  },

  async remove(name) {
    await unload(name);
    for (const file of [launchd.fileOf(name), logOf(name)]) rmSync(file, { force: true });
  },

  async state(name) {
    const [, state] = /^\s*state = (.*)$/m.exec((await describe(name)) ?? "") ?? [];
    if (state === "running") return "running";
    return state === "spawn scheduled" ? "restarting" : "stopped";
  },

  logCommand: (name, lines, follow) => ["tail", "-n", String(lines), ...(follow ? ["-F"] : []), logOf(name)],

  async caveat({ argv, folder, env }) {
    const lasts = "It runs while you are logged in to this Mac and it is awake.";
    const guarded = [folder, env.CONSTELLATION_HOME ?? "", ...argv].find(isGuarded);
    if (!guarded) return lasts;
    return (
      `${lasts}\nmacOS keeps services out of ${guarded}, where this one would get "Operation not permitted". Move it to ` +
      `a folder such as ~/code, or give ${argv[0]} Full Disk Access in System Settings, under Privacy & Security.`
    );
  },
};

/** A terminal may have been let into these folders, but a service does not inherit that. */
function isGuarded(path: string): boolean {
  const own = ["Documents", "Desktop", "Downloads", "Library/Mobile Documents", "Library/CloudStorage"];
  return [...own.map((name) => join(homedir(), name)), "/Volumes"].some((guarded) =>
    `${path}/`.toLowerCase().startsWith(`${guarded}/`.toLowerCase()),
  );
}

/** `bootout` returns while the job still stops, and until then it cannot be loaded again. */
async function unload(name: string): Promise<void> {
  if ((await describe(name)) === undefined) return;
  await run(["launchctl", "bootout", targetOf(name)]);
  const end = Date.now() + (STOP_SECONDS + 5) * 1000;
  while ((await describe(name)) !== undefined && Date.now() < end) await sleep(200);
}

function xml(value: Value): string[] {
  const within = (tag: string, lines: string[]): string[] => [
    `<${tag}>`,
    ...lines.map((line) => `  ${line}`),
    `</${tag}>`,
  ];
  if (typeof value === "string") return [`<string>${escaped(value)}</string>`];
  if (typeof value === "number") return [`<integer>${value}</integer>`];
  if (typeof value === "boolean") return [`<${value}/>`];
  if (Array.isArray(value)) return within("array", value.flatMap(xml));
  return within(
    "dict",
    Object.entries(value).flatMap(([key, item]) => [`<key>${escaped(key)}</key>`, ...xml(item)]),
  );
}

function escaped(text: string): string {
  if (/[^\P{Cc}\t\n\r]/u.test(text))
    throw new UsageError("launchd cannot pass on text with a control character in it.");
  const named: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", "\r": "&#13;" };
  return text.replace(/[&<>\r]/g, (character) => named[character] ?? character);
}
