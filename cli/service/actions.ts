import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync } from "node:fs";
import { dirname } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import writeFileAtomic from "write-file-atomic";
import { ownCommand } from "../connect/launch.js";
import { CliError, EXIT, UsageError } from "../failures/errors.js";
import { shellWord, table } from "../output/format.js";
import { advise, printResult } from "../output/print.js";
import { launchd } from "./launchd.js";
import { ask, type Manager } from "./manager.js";
import { forgetService, installedServices, recordService } from "./records.js";
import { environmentFor, isCommand, type Service, type ServiceOptions, serviceFor } from "./service.js";
import { systemd } from "./systemd.js";

// A mistyped option, a missing sign-in or a server that already runs ends the command within this time.
const SETTLING_MS = 1500;

export async function install(words: string[], options: ServiceOptions): Promise<void> {
  const service = serviceFor(words, options);
  const { name, folder } = service;
  const env = environmentFor(service, options.env);
  const manager = await findManager();
  const file = manager.fileOf(name);
  const installed = installedServices();
  if (existsSync(file) && !installed.some((other) => other.name === name)) {
    throw new UsageError(
      `${file} exists, and was not made from this home folder. Choose another --name, or delete it.`,
    );
  }
  const definition = { name, argv: [...ownCommand(), ...service.words], folder, env };
  const text = manager.render(definition);
  recordService(service);
  mkdirSync(dirname(file), { recursive: true });
  // Private, since a variable may hold a token.
  writeFileAtomic.sync(file, text, { mode: 0o600 });
  await manager.start(name);
  await sleep(SETTLING_MS);

  const state = await manager.state(name);
  const summary = [
    `The ${manager.title} service ${name} is installed, ${state === "running" ? "and" : "but not"} running.`,
    `  command    constellation ${commandLine(service)}`,
    `  folder     ${folder}`,
    `  variables  ${Object.keys(env).sort().join(", ")}`,
    `  file       ${file}`,
  ];
  await printResult(options, { ...service, state, file, variables: Object.keys(env) }, summary.join("\n"));
  if (state !== "running") {
    process.exitCode = EXIT.failed;
    advise(options, `Its log ends:\n${(await ask(manager.logCommand(name, 10, false))) ?? ""}`.trimEnd());
  }
  const beside = installed.filter((other) => other.name !== name && other.folder === folder);
  if (beside.length > 0)
    advise(options, `Also installed in this folder: ${beside.map(({ name }) => name).join(", ")}.`);
  const caveat = await manager.caveat(definition);
  if (caveat) advise(options, caveat);
  advise(options, `Its output: constellation service logs ${name}`);
}

export async function status(words: string[], options: ServiceOptions): Promise<void> {
  const manager = await findManager();
  const services = words.length > 0 || options.name ? [chooseService(words, options)] : installedServices();
  const items = await Promise.all(services.map(async (it) => ({ ...it, state: await manager.state(it.name) })));
  const rows = items.map((item) => [item.name, item.state, item.folder, commandLine(item)]);
  await printResult(options, { items, next: null }, table(["SERVICE", "STATE", "FOLDER", "COMMAND"], rows));
  if (items.length === 0) advise(options, "No service is installed.");
}

export async function logs(words: string[], options: ServiceOptions): Promise<void> {
  const manager = await findManager();
  const { name } = chooseService(words, options);
  const [program = "", ...args] = manager.logCommand(name, options.lines ?? 100, options.follow === true);
  const reader = spawn(program, args, { stdio: ["ignore", "pipe", "inherit"] });
  // Line by line through us, since a log may hold other people's text.
  const copy = async (): Promise<void> => {
    for await (const line of createInterface({ input: reader.stdout }))
      await printResult(options, { line }, line || " ");
  };
  const [[code]] = await Promise.all([once(reader, "close"), copy()]).finally(() => reader.kill());
  if (code !== 0) process.exitCode = EXIT.failed;
}

export async function remove(words: string[], options: ServiceOptions): Promise<void> {
  const manager = await findManager();
  const { name } = chooseService(words, options);
  await manager.remove(name);
  forgetService(name);
  await printResult(options, { removed: name }, `Stopped and removed the service ${name}.`);
}

async function findManager(): Promise<Manager> {
  for (const manager of [systemd, launchd]) if (await manager.isPresent()) return manager;
  throw new CliError(
    "no_service_manager",
    "Neither systemd nor launchd runs services for this user here, as is usual in a container, under `su` and on a Mac " +
      "that you reach only by SSH. Run the command under tmux or nohup instead, or give a container a restart policy.",
  );
}

/** By its name, or by the command that it runs in this folder. */
function chooseService(words: string[], options: ServiceOptions): Service {
  const installed = installedServices();
  const typedName = options.name ?? (words.length === 1 ? words[0] : undefined);
  const wanted = options.name === undefined && isCommand(words) ? serviceFor(words, options) : undefined;
  const found =
    installed.find(({ name }) => name === typedName?.trim().toLowerCase()) ??
    installed.find(({ words, folder }) => folder === wanted?.folder && isDeepStrictEqual(words, wanted.words));
  if (found) return found;
  const names = installed.map(({ name }) => name).join(", ") || "none";
  const which = typedName ?? (words.length === 0 ? "for the server" : "for that command in this folder");
  throw new CliError("not_found", `There is no service ${which}. Installed: ${names}.`);
}

function commandLine({ words }: Service): string {
  return words.map(shellWord).join(" ");
}
