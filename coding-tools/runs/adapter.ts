import type { Fields } from "./fields.js";
import type { Transcript } from "./transcript.js";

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

export interface Adapter {
  title: string;
  program: string;
  reportsCost: boolean;
  /** False if it cannot be relied on to. */
  reportsTokens: boolean;
  /** What the user does to sign in. */
  signIn: string;
  /** False if that cannot be known without a run. `ask` runs the tool with these arguments, and gives what it printed. */
  isSignedOut(use: Required<ToolUse>, ask: (...args: string[]) => Promise<string>): Promise<boolean>;
  /** For a tool that runs only the commands on a list: those, beside the request's, that editing takes. */
  editCommands?: string[];
  /** `env` holds only the variables to add. */
  invoke(run: Briefing): Omit<Invocation, "program">;
  /** For each type of event in its stream, what that adds to the transcript. */
  events(run: Transcript): Record<string, (event: Fields) => void>;
  /** The exit code by which it says that nobody is signed in. */
  signedOutCode?: number;
}

/** One or more whole lines for a person to read. */
export interface LogEntry {
  text: string;
  /** The files whose contents it may show, from the run's folder if they are in it. For a command, each of its words. */
  shows: string[];
}

/** What a tool has not reported is absent. Input counts cached tokens too. */
export interface Usage {
  inputTokens?: number;
  outputTokens?: number;
  costUsd?: number;
}

export interface Refusal {
  /** What was refused, such as "run `npm install`". */
  permission: string;
  /** What the user does to allow it. */
  setting: string;
}

/** `refused`: a refused permission stopped it. `over_budget`: it stopped at the request's `budgetUsd`. */
export type Outcome = "finished" | "failed" | "signed_out" | "usage_limit" | "refused" | "over_budget";

export interface RunResult extends Usage {
  outcome: Outcome;
  /** The model's last message, or nothing. */
  text: string;
  /** Why it did not finish, and what to do about it. */
  reason?: string;
  /** When a usage limit ends, if the tool says. */
  retryAt?: Date;
  /** Also those that it got past. */
  refusals: Refusal[];
  /** What could not be read in its output, in words. */
  unread: string[];
}
