import { fileURLToPath } from "node:url";
import type { ToolName } from "../../coding-tools/names.js";
import { ADAPTERS, type Invocation, type LogEntry, prepareRun, RunReader } from "../../coding-tools/runs/index.js";
import { LocalError } from "../../domain/local-error.js";
import { isSecretPath } from "../../domain/paths.js";
import { safeText } from "../../domain/safe-text.js";
import type { Driver, RunOrder, Show } from "./run.js";

export interface ToolChoice {
  name: ToolName;
  args: string[];
  budgetUsd?: number;
}

/** A coding tool: its stream of events says how it went, and is shown as a person reads it. */
export function toolDriver(tool: ToolChoice, order: RunOrder, scratch: string, show: Show): Driver {
  const role = order.role === "turn" ? "watch" : order.role;
  const adapter = ADAPTERS[tool.name];
  const commands = { setup: order.mayRun?.setup ?? undefined, check: order.mayRun?.check ?? undefined };
  let invocation: Invocation;
  try {
    invocation = prepareRun(adapter, {
      role,
      prompt: order.input,
      folder: order.folder,
      scratch,
      env: order.env,
      commands,
      mcpServer: [process.execPath, fileURLToPath(import.meta.resolve("#package/dist/bin/constellation.js")), "mcp"],
      budgetUsd: tool.budgetUsd,
      extraArgs: tool.args,
    });
  } catch (error) {
    throw new LocalError("cannot_start", `${adapter.title} cannot be started: ${(error as Error).message}`);
  }

  const entries: LogEntry[] = [];
  const reader = new RunReader(adapter, { role, folder: order.folder, commands }, (entry) => entries.push(entry));
  const showEntries = async (): Promise<void> => {
    for (const { text, shows } of entries.splice(0)) {
      const denied = shows.find(isSecretPath);
      const standIn = denied && Buffer.from(`[left out: it may show ${safeText(denied)}]\n`);
      await show("stderr", Buffer.from(`${text}\n`), standIn || undefined);
    }
  };
  return {
    process: { command: [invocation.program, ...invocation.args], env: invocation.env, input: invocation.input },
    read(stream, chunk) {
      reader.write(stream, chunk);
      return showEntries();
    },
    usage: () => reader.usage,
    async judge(end) {
      const { outcome, reason = "", text, retryAt, refusals } = reader.end(end.exitCode ?? end.signal);
      await showEntries();
      return {
        outcome: outcome === "refused" ? "permission_refused" : outcome,
        reason,
        result: text,
        isCut: false,
        retryAt,
        refused: refusals.map(({ permission, setting }) => `Not allowed to ${permission}. ${setting}`),
      };
    },
  };
}
