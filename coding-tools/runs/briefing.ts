import { mkdirSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { shellWord } from "../../domain/wording.js";
import { BUNDLE_TOOLS, MESSAGE_TOOLS } from "../settings/approvals.js";
import type { Adapter } from "./adapter.js";
import type { Briefing, RunRequest } from "./request.js";

const FOR_OUR_SERVER = /^(?:CONSTELLATION_\w+|NODE_EXTRA_CA_CERTS|(?:https?|no)_proxy)$/i;
const PLAIN_WORDS = /^[\w./-]+(?: [\w./:=@+-]+)*$/;

/** Writes the scripts that a run needs into its scratch folder. */
export function briefingFor({ editCommands }: Adapter, request: RunRequest): Briefing {
  const { role, scratch } = request;
  // Our hooks, if the user has connected the tool, are silent wherever this is set.
  const env: NodeJS.ProcessEnv = { ...request.env, CONSTELLATION_THREAD: request.env.CONSTELLATION_THREAD || "none" };
  const commands = Object.entries(request.commands ?? {}).flatMap(([name, line]) =>
    line ? { name, ...asPlainWords(request, name, line.trim()) } : [],
  );
  if (commands.some(({ isScript }) => isScript)) env.PATH = [join(scratch, "bin"), env.PATH].join(delimiter);
  const forEdits = role === "work" ? (editCommands ?? []) : [];
  const notes = [
    ...commands.map(({ name, words }) => `You may run the ${name} command: ${words}`),
    ...(forEdits.length > 0 ? [`To delete or move a file, you may run: ${forEdits.join(", ")}`] : []),
  ];
  return {
    ...request,
    env,
    extraArgs: request.extraArgs ?? [],
    prompt: editCommands && notes.length > 0 ? `${request.prompt.trimEnd()}\n\n${notes.join("\n")}\n` : request.prompt,
    server: { command: "/bin/sh", args: [serverScript(request)] },
    ourTools: role === "work" ? [...MESSAGE_TOOLS, ...BUNDLE_TOOLS] : MESSAGE_TOOLS,
    allowed: [...commands.map(({ words }) => words), ...forEdits],
    isReadOnly: role === "plan" || role === "review",
  };
}

/** Each tool takes a line with `&&`, a pipe or a variable apart in its own way, and asks about each part. So it gets a name. */
function asPlainWords(
  { scratch, folder }: RunRequest,
  name: string,
  line: string,
): { words: string; isScript: boolean } {
  if (PLAIN_WORDS.test(line)) return { words: line, isScript: false };
  const words = `constellation-${name}`;
  writePrivate(join(scratch, "bin", words), `#!/bin/sh\ncd ${shellWord(folder)} || exit\n${line}\n`);
  return { words, isScript: true };
}

/** The variables are set here, since each tool withholds, expands or overrides those of a server in its own way. */
function serverScript({ scratch, folder, env, mcpServer }: RunRequest): string {
  const variables = Object.entries({ ...env, CONSTELLATION_FOLDER: folder }).flatMap(([name, value]) =>
    FOR_OUR_SERVER.test(name) && value ? `export ${name}=${shellWord(value)}\n` : [],
  );
  return writePrivate(join(scratch, "mcp.sh"), `${variables.join("")}exec ${mcpServer.map(shellWord).join(" ")}\n`);
}

/** Returns the path. */
export function writePrivate(path: string, content: string | object): string {
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  writeFileSync(path, typeof content === "string" ? content : JSON.stringify(content), { mode: 0o700 });
  return path;
}
