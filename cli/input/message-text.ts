import { LIMITS } from "../../domain/limits.js";
import { CliError, UsageError } from "../failures/errors.js";
import { note } from "../output/print.js";

/** The words typed, or standard input when there are none or only "-". */
export async function messageText(words: string[]): Promise<string> {
  const typed = words.length > 0 && words.join() !== "-";
  if (!typed && process.stdin.isTTY) note("Type the message, then press Ctrl-D on a line of its own.");
  const text = typed ? words.join(" ").replaceAll("\r\n", "\n") : await readText(process.stdin, "Standard input");
  if (text.trim() === "") throw new UsageError("The message is empty. Give it as an argument or on standard input.");
  return text;
}

/** UTF-8 text without its BOM, with LF line ends and no final one. Stops reading as soon as it is too long. */
export async function readText(input: AsyncIterable<Uint8Array>, source: string): Promise<string> {
  const decoder = new TextDecoder("utf-8", { fatal: true });
  const decode = (chunk?: Uint8Array): string => {
    try {
      return decoder.decode(chunk, { stream: chunk !== undefined });
    } catch {
      throw new CliError("invalid_request", `${source} is not UTF-8 text. Save it as UTF-8, or share it as a bundle.`);
    }
  };
  const tidy = (text: string): string => text.replaceAll("\r\n", "\n").replace(/[\r\n]$/, "");
  let raw = "";
  for await (const chunk of input) {
    raw += decode(chunk);
    if (Buffer.byteLength(tidy(raw)) > LIMITS.textBytes) {
      throw new CliError(
        "too_large",
        `${source} is over ${LIMITS.textBytes / 1024} KiB. Shorten it, or share it as a bundle.`,
      );
    }
  }
  return tidy(raw + decode());
}
