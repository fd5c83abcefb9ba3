import { readFile } from "node:fs/promises";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { TURN_LIMITS } from "../domain/hosted/limits.js";
import {
  InvokeModelGatewayError,
  type InvokeModelGatewayOptions,
  invokeModelGateway,
  type ModelProvider,
} from "../gateway/index.js";
import type { Environment } from "./config.js";

export type GatewaySetup =
  | { state: "ready"; provider: ModelProvider; model?: string; answerTokens: number }
  /** `unset`: no GATEWAY_ variable is set. `problem` says what to set or mend, and quotes no value. */
  | { state: "unset" | "broken"; problem: string };

type Options = Partial<InvokeModelGatewayOptions>;

const SILENCE_MS = 120_000;
const VARIABLE_OF_OPTION = {
  baseUrl: "GATEWAY_BASE_URL",
  apiKeyHeader: "GATEWAY_API_KEY_HEADER",
  apiKey: "GATEWAY_API_KEY (or GATEWAY_API_KEY_FILE)",
} as const;

class SettingError extends Error {}

/** Builds the gateway client from the GATEWAY_ variables. It makes no call. GATEWAY_CONFIG's options win. */
export async function loadGateway(env: Environment = process.env): Promise<GatewaySetup> {
  const read = (name: string): string | undefined => env[`GATEWAY_${name}`]?.trim() || undefined;
  try {
    const options: Options = {
      baseUrl: read("BASE_URL"),
      apiKeyHeader: read("API_KEY_HEADER"),
      apiKey: keySource(read("API_KEY"), read("API_KEY_FILE")),
      model: read("MODEL"),
      ...(await importOptions(read("CONFIG"))),
    };
    const { baseUrl, apiKeyHeader, apiKey, model, timeoutMs = SILENCE_MS } = options;
    if (!baseUrl || !apiKeyHeader || !apiKey) {
      const missing = Object.entries(VARIABLE_OF_OPTION).filter(([option]) => !options[option as keyof Options]);
      const names = [...missing.map(([, name]) => name), ...(model ? [] : ["GATEWAY_MODEL"])];
      const state = Object.values(options).some(Boolean) ? "broken" : "unset";
      return { state, problem: `Set ${new Intl.ListFormat("en-GB").format(names)}.` };
    }
    const provider = invokeModelGateway({ ...options, baseUrl, apiKeyHeader, apiKey, timeoutMs });
    return { state: "ready", provider, model, answerTokens: options.defaultMaxTokens ?? TURN_LIMITS.answerTokens };
  } catch (error) {
    if (!(error instanceof SettingError || error instanceof InvokeModelGatewayError)) throw error;
    const named = (option: string): string => VARIABLE_OF_OPTION[option as keyof typeof VARIABLE_OF_OPTION];
    return { state: "broken", problem: error.message.replace(/\b(baseUrl|apiKeyHeader|apiKey)\b/g, named) };
  }
}

function keySource(key: string | undefined, file: string | undefined): Options["apiKey"] {
  if (key && file) throw new SettingError("Set GATEWAY_API_KEY or GATEWAY_API_KEY_FILE, not both.");
  return file ? () => readFile(file, "utf8") : key;
}

async function importOptions(path: string | undefined): Promise<Options> {
  if (!path) return {};
  const url = path.startsWith("file:") ? path : pathToFileURL(resolve(path)).href;
  const { default: options } = await import(url).catch((error: NodeJS.ErrnoException) => {
    // The error's message could quote a key from the module's source.
    throw new SettingError(`GATEWAY_CONFIG cannot be loaded (${error?.code ?? error?.name}). Try it with node.`);
  });
  if (typeof options !== "object" || options === null) {
    throw new SettingError("GATEWAY_CONFIG must name a module whose default export is an object of gateway options.");
  }
  return Object.fromEntries(Object.entries(options).filter(([, value]) => value !== undefined));
}
