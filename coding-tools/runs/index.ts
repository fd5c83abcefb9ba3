import { execFile } from "node:child_process";
import which from "which";
import { claudeCodeAdapter } from "../claude-code/run.js";
import { codexAdapter } from "../codex/run.js";
import { cursorAdapter } from "../cursor/run.js";
import { geminiAdapter } from "../gemini/run.js";
import { TOOL_NAMES, type ToolName } from "../names.js";
import type { Adapter } from "./adapter.js";
import { briefingFor } from "./briefing.js";
import type { Invocation, RunRequest, ToolUse } from "./request.js";
import { signedOutMessage } from "./verdict.js";

export { RunReader } from "./reader.js";
export type { Invocation, Role, RunRequest } from "./request.js";
export type { LogEntry, Outcome, Refusal, RunResult, Usage } from "./results.js";

export const ADAPTERS: Record<ToolName, Adapter> = {
  "claude-code": claudeCodeAdapter,
  codex: codexAdapter,
  cursor: cursorAdapter,
  gemini: geminiAdapter,
};

const ASKING_MS = 20_000;

export function toolsOnPath(env: NodeJS.ProcessEnv): ToolName[] {
  return TOOL_NAMES.filter((name) => findProgram(ADAPTERS[name], env));
}

/** Why a run could not work and what to do about it, if that can be known now. It calls no model. */
export async function whyNotReady(adapter: Adapter, use: ToolUse): Promise<string | undefined> {
  const { CONSTELLATION_TOKEN: _, ...env } = use.env;
  const program = findProgram(adapter, env);
  if (!program) return `${adapter.title} is not installed: there is no \`${adapter.program}\` on the PATH.`;
  const ask = (...args: string[]): Promise<string> =>
    new Promise((resolve) => {
      const options = { cwd: use.folder, env, timeout: ASKING_MS, killSignal: "SIGKILL" } as const;
      execFile(program, args, options, (_, stdout, stderr) => resolve(stdout + stderr)).stdin?.end();
    });
  const isSignedOut = await adapter.isSignedOut({ folder: use.folder, env, extraArgs: use.extraArgs ?? [] }, ask);
  return isSignedOut ? signedOutMessage(adapter) : undefined;
}

/** How to start the tool for one run. It writes only to the scratch folder. */
export function prepareRun(adapter: Adapter, request: RunRequest): Invocation {
  const briefing = briefingFor(adapter, request);
  const { args, env, input } = adapter.invoke(briefing);
  const program = findProgram(adapter, request.env) ?? adapter.program;
  return { program, args, env: { ...briefing.env, ...env }, input };
}

function findProgram({ program }: Adapter, env: NodeJS.ProcessEnv): string | null {
  return env.PATH ? which.sync(program, { path: env.PATH, nothrow: true }) : null;
}
