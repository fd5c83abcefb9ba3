import { ConstellationError } from "../domain/errors.js";

const utf8 = new TextDecoder("utf-8", { fatal: true });

export function parseJsonBody(body: Uint8Array): unknown {
  try {
    return body.length === 0 ? {} : JSON.parse(utf8.decode(body));
  } catch (error) {
    // The parser's own message quotes the body, which has not been redacted.
    const fault =
      error instanceof SyntaxError
        ? "is not valid JSON. Check its quotes, commas and escapes"
        : "is not UTF-8. Encode it so";
    throw new ConstellationError("invalid_request", `The body ${fault}, and send it again.`);
  }
}
