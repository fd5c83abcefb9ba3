import { TOOL_NAMES, type ToolName } from "../../coding-tools/names.js";
import { ADAPTERS, toolsOnPath, whyNotReady } from "../../coding-tools/runs/index.js";
import { LocalError } from "../../domain/local-error.js";

/** What the user said to run. */
export interface ProgramChoice {
  exec?: string;
  tool?: ToolName[];
  toolArgs?: string[];
}

export interface ToolProgram {
  /** In order of preference. */
  tools: ToolName[];
  args: string[];
  /** Until when each tool is passed over for the next. Every run of the process shares it. */
  restsUntil: Map<ToolName, number>;
}

export type Program = { exec: string } | ToolProgram;

interface Setting {
  env: NodeJS.ProcessEnv;
  folder: string;
  /** The job has a bound on its cost. */
  hasBudget?: boolean;
  /** The job has a bound on its tokens. */
  hasMaxTokens?: boolean;
}

/** Refuses, before any work starts, a choice whose runs could not work or could not keep to the bounds. */
export async function chooseProgram({ exec, tool = [], toolArgs = [] }: ProgramChoice, at: Setting): Promise<Program> {
  if (exec !== undefined) {
    if (tool.length > 0) throw usage("Give --tool or --exec, not both.");
    if (exec.trim() === "") throw usage("Name the command to run: --exec COMMAND");
    if (toolArgs.length > 0) throw usage("Arguments after -- are for --tool. Put them in the --exec command.");
    return { exec };
  }
  const tools = tool.length > 0 ? [...new Set(tool)] : [onlyTool(at.env)];
  if (tools.length > 1 && toolArgs.length > 0)
    throw usage("Arguments after -- suit one tool only. Start a worker for each tool, or use the tools' own settings.");
  for (const name of tools) requireBoundable(name, at);
  const problems = await Promise.all(
    tools.map((name) => whyNotReady(ADAPTERS[name], { folder: at.folder, env: at.env, extraArgs: toolArgs })),
  );
  if (problems.some(Boolean)) throw new LocalError("tool_not_ready", problems.filter(Boolean).join("\n"));
  return { tools, args: toolArgs, restsUntil: new Map() };
}

export function programName(program: Program): string {
  return "exec" in program ? "the command" : program.tools.map((name) => ADAPTERS[name].title).join(" or ");
}

function onlyTool(env: NodeJS.ProcessEnv): ToolName {
  const found = toolsOnPath(env);
  if (found.length === 1 && found[0]) return found[0];
  const choices = (found.length > 0 ? found : TOOL_NAMES).map((name) => `--tool ${name}`).join(", ");
  const fact = found.length > 0 ? "Several coding tools are on the PATH" : "No coding tool is on the PATH";
  throw usage(`${fact}. Say what to run: ${choices} or --exec COMMAND.`);
}

function requireBoundable(name: ToolName, { hasBudget, hasMaxTokens }: Setting): void {
  const { title, reportsCost, reportsTokens } = ADAPTERS[name];
  if (hasBudget && !reportsCost) {
    const instead = reportsTokens ? "Use --max-tokens instead." : "Nor could --max-tokens: use --until instead.";
    throw new LocalError("no_cost", `${title} reports no cost, so --budget could not stop it. ${instead}`);
  }
  if (hasMaxTokens && !reportsTokens)
    throw new LocalError("no_tokens", `${title} may report no tokens, so --max-tokens could not stop it. Use --until.`);
}

function usage(detail: string): LocalError {
  return new LocalError("usage", detail);
}
