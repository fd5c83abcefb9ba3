import { ConstellationError, type ErrorCode } from "../../domain/errors.js";
import { shellWord } from "../output/format.js";
import { hasExplicitToken, type Selection } from "./session.js";
import { ASK_YOUR_OWNER, isInteractive } from "./terminal.js";

/** A command to print, which acts as the same participant in the same workspace as the one that ran. */
export function commandLine({ workspace, agent, asPerson }: Selection, ...words: string[]): string {
  const chosen = [
    ...(workspace ? ["--workspace", workspace] : []),
    ...(agent ? ["--agent", agent] : []),
    ...(asPerson ? ["--as-person"] : []),
  ];
  return ["constellation", ...words, ...chosen].map(shellWord).join(" ");
}

/** For `.catch`: adds what to type next to the server's refusals of these kinds. */
export function hint(hints: Partial<Record<ErrorCode, string>>): (error: unknown) => never {
  return (error) => {
    if (!(error instanceof ConstellationError) || !hints[error.code]) throw error;
    throw new ConstellationError(error.code, `${error.message} ${hints[error.code]}`, error.facts);
  };
}

/** Fits the server's advice to this machine, whose options and stored tokens the server knows nothing of. */
export function withLocalAdvice(error: unknown, selection: Selection): unknown {
  if (!(error instanceof ConstellationError)) return error;
  let detail = error.message.replace(
    /constellation channel (create|join) (\S+)(?: --as-person)?$/,
    (advised, verb: string, name: string) =>
      selection.workspace || selection.agent || selection.asPerson
        ? commandLine(selection, "channel", verb, name)
        : advised,
  );
  // The usual advice is for a lost token, and an agent's shell still gets its own.
  const isAdvised = error.facts.signInEnded && isInteractive() && !hasExplicitToken();
  if (error.code === "unauthenticated" && !isAdvised) detail += ` ${tokenAdvice()}`;
  return new ConstellationError(error.code, detail, error.facts);
}

/** The way back in is for a person to take, so an agent is not shown it. */
function tokenAdvice(): string {
  if (hasExplicitToken()) return "The token in use is CONSTELLATION_TOKEN.";
  if (!isInteractive()) return ASK_YOUR_OWNER;
  return 'If only the agent lost its token, run "constellation agent add --machine", or "agent add" in its checkout.';
}
