import { Failure } from "./failure.js";
import { isSendableKey } from "./keys.js";
import type { InvokeModelGatewayOptions } from "./types.js";

const HEADER_NAME = /^[\w!#$%&'*+.^`|~-]+$/;

export function invalidOption(problem: string, fix: string): Failure {
  return new Failure("invalid-options", problem, fix);
}

export function checkCount(name: string, value: number | undefined): void {
  if (value !== undefined && !(Number.isSafeInteger(value) && value > 0)) {
    throw invalidOption(`${name} is not a whole number above zero`, "Correct it or leave it out");
  }
}

/** No message quotes a value: a key pasted into the wrong option must not be printed. */
export function checkOptions(options: InvokeModelGatewayOptions): void {
  checkBaseUrl(options.baseUrl);
  if (typeof options.apiKeyHeader !== "string" || !HEADER_NAME.test(options.apiKeyHeader.trim())) {
    throw invalidOption(
      "apiKeyHeader is missing or is not a header name",
      'Set it to the header that the gateway reads the key from, such as "x-api-key" or "authorization"',
    );
  }
  checkApiKey(options.apiKey);
  checkCount("defaultMaxTokens", options.defaultMaxTokens);
  if (options.timeoutMs !== undefined && !(typeof options.timeoutMs === "number" && options.timeoutMs > 0)) {
    throw invalidOption("timeoutMs is not a number above zero", "Correct it, or leave it out for no deadline");
  }
  const types = { model: "string", parallelToolCalls: "boolean", thinkingMode: "function", fetch: "function" };
  for (const [name, type] of Object.entries(types)) {
    const value: unknown = Reflect.get(options, name);
    if (value !== undefined && typeof value !== type) {
      throw invalidOption(`${name} is not a ${type}`, "Correct it or leave it out");
    }
  }
}

function checkBaseUrl(baseUrl: unknown): void {
  const url = typeof baseUrl === "string" && URL.canParse(baseUrl.trim()) ? new URL(baseUrl.trim()) : undefined;
  if (url?.protocol !== "https:" && url?.protocol !== "http:") {
    throw invalidOption("baseUrl is missing or is not an http(s) URL", "Set it to the gateway's address, up to /model");
  }
  if (url.username || url.password) {
    throw invalidOption("baseUrl holds a user name or password", "Pass credentials with apiKeyHeader and apiKey");
  }
}

function checkApiKey(apiKey: unknown): void {
  if (typeof apiKey === "function" || (typeof apiKey === "object" && apiKey !== null && !Array.isArray(apiKey))) return;
  if (typeof apiKey !== "string" || !apiKey.trim()) {
    throw invalidOption(
      "apiKey is missing",
      "Set it to a key, a map from model id to key, or a function that returns one",
    );
  }
  if (!isSendableKey(apiKey.trim())) {
    throw invalidOption("apiKey holds a line break or a character outside ASCII", "Copy the key again");
  }
}
