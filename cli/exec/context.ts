import type { ConstellationClient } from "../../client/client.js";
import type { Log, RunnerContext } from "../../runner/runner.js";
import { UsageError } from "../failures/errors.js";
import { note } from "../output/print.js";
import { quoted, safeLine } from "../output/safe-text.js";
import { agentSession } from "../session/agent-session.js";
import { allMembers } from "../session/participants.js";
import { isCalled, type Selection } from "../session/session.js";

/** Notes go to standard error, and a command's output to the stream of the same name. */
export const terminalLog: Log = {
  note(line, quotation) {
    note(quotation === undefined ? safeLine(line) : `${safeLine(line)}\n${quoted(quotation)}`);
  },
  output: (stream, chunk) => new Promise((resolve) => process[stream].write(chunk, () => resolve())),
};

/** Aborts on Ctrl-C and the like, which then no longer end the process by themselves. */
export function stopSignal(): AbortSignal {
  const stop = new AbortController();
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => stop.abort(signal));
  return stop.signal;
}

/** This process as a runner's surroundings: its agent, its folder, its terminal and its signals. */
export async function runnerContext(selection: Selection): Promise<RunnerContext> {
  const { client, token } = await agentSession(selection);
  // What the command sends should come from this agent, which its folder alone would not choose.
  const isPinned = selection.agent !== undefined || selection.workspace !== undefined;
  const env = { ...process.env, ...(isPinned && { CONSTELLATION_URL: client.url, CONSTELLATION_TOKEN: token }) };
  return { client, folder: process.cwd(), env, log: terminalLog, signal: stopSignal() };
}

/** The ids of those named with `--allow`. A name can change hands, and an id cannot. */
export async function allowedIds(client: ConstellationClient, allow: string[] = []): Promise<string[]> {
  const names = allow.flatMap((typed) => typed.split(",")).filter((name) => name.trim() !== "");
  const members = names.length > 0 ? await allMembers(client) : [];
  return names.map((name) => {
    const member = members.find((member) => isCalled(member, name));
    if (!member) throw new UsageError(`Nobody here is called "${name}". See \`constellation members\`.`);
    return member.id;
  });
}
