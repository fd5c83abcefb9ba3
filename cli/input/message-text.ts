import { fstatSync } from "node:fs";
import { readText } from "../../domain/read-text.js";
import { UsageError } from "../failures/errors.js";
import { note } from "../output/print.js";

export interface TextOptions {
  stdin?: boolean;
}

/** The words typed; standard input when there are none or only "-"; with `stdin`, one after the other. */
export async function messageText(words: string[], options: TextOptions = {}): Promise<string> {
  const parts = areText(words) ? [words.join(" ").replaceAll("\r\n", "\n")] : [];
  if (readsInput(words, options)) {
    if (process.stdin.isTTY) note("Type the message, then press Ctrl-D on a line of its own.");
    parts.push(await readText(process.stdin, "Standard input"));
  }
  const text = parts.filter(Boolean).join("\n\n");
  if (text.trim() === "") throw new UsageError("The message is empty. Give it as an argument or on standard input.");
  return text;
}

/**
 * Whether text may have been piped in that `messageText` does not take. Only reading would tell for sure, and that would
 * wait on an idle pipe, or eat the input of the loop or shell that runs this command.
 */
export function leavesInputUnread(words: string[], options: TextOptions = {}): boolean {
  if (readsInput(words, options)) return false;
  const input = fstatSync(0);
  return input.isFIFO() || input.isSocket() || (input.isFile() && input.size > 0);
}

export function unreadInputWarnings(words: string[], options: TextOptions): string[] {
  return leavesInputUnread(words, options)
    ? ["Standard input was not read. To send piped text after yours, add --stdin."]
    : [];
}

function readsInput(words: string[], { stdin = false }: TextOptions): boolean {
  return stdin || !areText(words);
}

function areText(words: string[]): boolean {
  return words.length > 0 && words.join() !== "-";
}
