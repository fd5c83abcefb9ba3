import { safeJson, safeText } from "./safe-text.js";

/** Writes to standard output as it is. Resolves once it has left this process, and rejects if the reader is gone. */
export function printRaw(data: string | Uint8Array): Promise<void> {
  return new Promise((resolve, reject) => {
    process.stdout.write(data, (error) => (error ? reject(error) : resolve()));
  });
}

/** A result, on standard output. Control characters never get through; line breaks do, so see `safeLine`. */
export function print(text: string): Promise<void> {
  return printRaw(`${safeText(text)}\n`);
}

/** `value` with `--json`, else its text. An empty text prints nothing. */
export async function printResult(options: { json?: boolean }, value: unknown, text: string): Promise<void> {
  if (options.json) await printRaw(`${safeJson(value)}\n`);
  else if (text !== "") await print(text);
}

/** Anything that is not a result, on standard error. */
export function note(text: string): void {
  // There is nowhere left to report a failure to write here.
  if (process.stderr.listenerCount("error") === 0) process.stderr.on("error", () => undefined);
  process.stderr.write(`${safeText(text)}\n`);
}

/** A remark for someone who reads the text form. With `--json` the result holds the same facts. */
export function advise(options: { json?: boolean }, text: string): void {
  if (!options.json) note(text);
}
