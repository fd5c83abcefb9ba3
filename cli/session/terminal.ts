import { CliError, EXIT } from "../failures/errors.js";

export const ASK_YOUR_OWNER = "If you are an agent, stop and ask your owner.";

/** A person may pipe text in or out, but not both; an agent's shell captures standard error too. */
export function isInteractive(): boolean {
  const { isatty } = process.getBuiltinModule("tty");
  return isatty(2) && (isatty(0) || isatty(1));
}

export function personRequired(reason: string): CliError {
  return new CliError("person_required", `${reason} ${ASK_YOUR_OWNER}`, EXIT.guardrail);
}
