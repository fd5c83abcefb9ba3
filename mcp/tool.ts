import type { CallToolResult, McpServer, StandardSchemaWithJSON } from "@modelcontextprotocol/server";
import { z } from "zod";
import type { ConstellationClient } from "../client/client.js";
import { oneLine } from "../domain/digest/text.js";
import { ConstellationError } from "../domain/errors.js";
import type { Host } from "./host.js";

// Clients commonly give up on a tool after 60 seconds.
const LONGEST_WAIT_SECONDS = 45;
const LONGEST_CALL_MS = 55_000;

/** Characters in one result. */
export const RESULT_BUDGET = 8000;

export const Wait = z.coerce
  .number()
  .min(0)
  .transform((seconds) => Math.min(seconds, LONGEST_WAIT_SECONDS))
  .optional();
export const WAIT_HINT = `seconds, up to ${LONGEST_WAIT_SECONDS}`;
export const Count = z.coerce.number().min(0).transform(Math.floor).optional();

export interface Call {
  /** Its requests end when the call is cancelled. */
  client: ConstellationClient;
  host: Host;
}

interface Definition<Shape extends z.ZodRawShape> {
  description: string;
  input: Shape;
  readOnly?: true;
  run: (input: z.output<z.ZodObject<Shape>>, call: Call) => Promise<string>;
}

export type Tool = (server: McpServer, host: Host) => void;

export function tool<Shape extends z.ZodRawShape>(name: string, definition: Definition<Shape>): Tool {
  const { description, input, readOnly, run } = definition;
  const annotations = readOnly && { readOnlyHint: true };
  return (server, host) => {
    server.registerTool(name, { description, inputSchema: lean(input), annotations }, (parsed, { mcpReq }) =>
      answer(mcpReq.signal, async (signal) => {
        const client = (await host.client(signal)).with({ signal, retries: 2 });
        return run(parsed as z.output<z.ZodObject<Shape>>, { client, host });
      }),
    );
  };
}

export function invalid(detail: string): ConstellationError {
  return new ConstellationError("invalid_request", detail);
}

async function answer(cancelled: AbortSignal, run: (signal: AbortSignal) => Promise<string>): Promise<CallToolResult> {
  const call = new AbortController();
  const late = "The server did not answer in time. If this was a send, read the channel before sending it again.";
  const timer = setTimeout(() => call.abort(new ConstellationError("unavailable", late)), LONGEST_CALL_MS);
  if (cancelled.aborted) call.abort();
  cancelled.addEventListener("abort", () => call.abort());
  try {
    return { content: [{ type: "text", text: await run(call.signal) }] };
  } catch (error) {
    const { code, message } = error as Error & { code?: unknown };
    const text = oneLine(typeof code === "string" ? `${code}: ${message}` : message);
    return { isError: true, content: [{ type: "text", text }] };
  } finally {
    clearTimeout(timer);
  }
}

/** Checks everything, and advertises only what a model needs to know, since every word costs context. */
function lean(shape: z.ZodRawShape): StandardSchemaWithJSON {
  const schema = z.strictObject(shape);
  const kept = ["type", "properties", "required", "items", "description", ...Object.keys(shape)];
  const json = (): Record<string, unknown> => JSON.parse(JSON.stringify(z.toJSONSchema(schema, { io: "input" }), kept));
  // Some models fill in every field, with null or "" for those they do not mean.
  const given = (input: unknown): unknown =>
    Object.fromEntries(Object.entries(input ?? {}).filter(([, value]) => value !== null && value !== ""));
  return {
    "~standard": {
      version: 1,
      vendor: "constellation",
      validate: (input) => schema["~standard"].validate(given(input)),
      jsonSchema: { input: json, output: json },
    },
  };
}
