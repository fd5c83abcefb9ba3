/** The command that these arguments run. The options that every command takes may stand before it. */
export function commandName(args: readonly string[]): string {
  const [first = "", ...rest] = args;
  if (/^--(json$|workspace=|agent=)/.test(first)) return commandName(rest);
  return /^--(workspace|agent)$/.test(first) ? commandName(rest.slice(1)) : first;
}
