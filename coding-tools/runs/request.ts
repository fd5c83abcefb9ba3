/** Only `work` may edit. `watch` is a watcher's turn, which may do what the user's own settings allow. */
export type Role = "plan" | "work" | "review" | "watch";

/** The user's choice of how to start a tool, known before any run. */
export interface ToolUse {
  folder: string;
  /** The whole environment. For a run it holds the run's own `CONSTELLATION_` variables, which our MCP server gets too. */
  env: NodeJS.ProcessEnv;
  /** The user's own arguments for the tool. */
  extraArgs?: string[];
}

export interface RunRequest extends ToolUse {
  role: Role;
  prompt: string;
  /** An empty folder outside `folder`. It will hold the run's token, so delete it after the run. */
  scratch: string;
  /** The shell commands that it may run, by a one-word name, such as `{ setup, check }`. */
  commands?: Record<string, string | undefined>;
  /** The program and the arguments that start our MCP server. */
  mcpServer: string[];
  /** Its share of a budget, for a tool that can cap its own spending. */
  budgetUsd?: number;
}

/** To be started in the request's folder, without a shell. */
export interface Invocation {
  program: string;
  args: string[];
  env: NodeJS.ProcessEnv;
  input: string;
}

/** A request with the parts that are the same for every tool worked out. */
export interface Briefing extends RunRequest {
  extraArgs: string[];
  /** Holds no token. */
  server: { command: string; args: string[] };
  /** Those of our tools that it may call unasked. */
  ourTools: string[];
  /** Commands of plain words, each allowed with any further arguments. */
  allowed: string[];
  isReadOnly: boolean;
}
