/** A reviewer's last line, as models write it: perhaps in bold, in a fence or after a label. Any other word is no verdict. */
export function verdictIn(output: string): "accept" | "reject" | undefined {
  const last = output
    .split(/[\r\n]/)
    .map((line) => line.replace(/[\s*_`#]+/g, ""))
    .findLast(Boolean);
  const word = /^(?:verdict:)?(accept|reject)[.!]?$/.exec(last?.toLowerCase() ?? "")?.[1];
  return word === "accept" || word === "reject" ? word : undefined;
}
