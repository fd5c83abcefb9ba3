import type { Fields } from "./fields.js";
import type { Briefing, Invocation, ToolUse } from "./request.js";
import type { Transcript } from "./transcript.js";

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
