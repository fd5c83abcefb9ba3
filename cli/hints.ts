import { ConstellationError, type ErrorCode } from "../domain/errors.js";
import { shellWord } from "./output/format.js";
import type { Selection } from "./session.js";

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

/** For `.catch` on a call that names a channel. */
export function channelHints(selection: Selection, channel: string | undefined): (error: unknown) => never {
  if (channel === undefined) return hint({});
  const name = channel.trim().replace(/^#/, "").toLowerCase().replace(/\s+/g, "-");
  return hint({
    not_found: `To create it: ${commandLine(selection, "channel", "create", name)}`,
    not_a_member: `To join: ${commandLine(selection, "channel", "join", name)}`,
  });
}
