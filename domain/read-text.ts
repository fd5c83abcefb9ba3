import { LIMITS } from "./limits.js";
import { LocalError } from "./local-error.js";

/** UTF-8 text without its BOM, with LF line ends and no final one. Stops reading as soon as it is too long. */
export async function readText(
  input: AsyncIterable<Uint8Array> | Iterable<Uint8Array>,
  source: string,
  { maxBytes = LIMITS.textBytes, mayBeBundle = true }: { maxBytes?: number; mayBeBundle?: boolean } = {},
): Promise<string> {
  const orElse = mayBeBundle ? ", or share it as a bundle" : "";
  const decoder = new TextDecoder("utf-8", { fatal: true });
  const decode = (chunk?: Uint8Array): string => {
    try {
      return decoder.decode(chunk, { stream: chunk !== undefined });
    } catch {
      throw new LocalError("invalid_request", `${source} is not UTF-8 text. Save it as UTF-8${orElse}.`);
    }
  };
  const tidy = (text: string): string => text.replaceAll("\r\n", "\n").replace(/[\r\n]$/, "");
  let raw = "";
  for await (const chunk of input) {
    raw += decode(chunk);
    if (Buffer.byteLength(tidy(raw)) > maxBytes) {
      throw new LocalError("too_large", `${source} is over ${maxBytes / 1024} KiB. Shorten it${orElse}.`);
    }
  }
  return tidy(raw + decode());
}
