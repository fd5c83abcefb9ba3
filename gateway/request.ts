import type { JsonObject } from "./json.js";
import { checkCount, invalidOption } from "./options.js";
import type { InvokeModelGatewayOptions, ModelRequest, ThinkingMode, ToolChoice } from "./types.js";

export const INVOKE_MODEL_ANTHROPIC_VERSION = "bedrock-2023-05-31";

const DEFAULT_MAX_TOKENS = 4096;
const MIN_THINKING_BUDGET = 1024;

export type Operation = "invoke" | "invoke-with-response-stream";

export function requestUrl(baseUrl: string, modelId: string, operation: Operation): string {
  if (modelId === "." || modelId === "..") throw invalidOption("the model id is not a name", "Correct the model id");
  // Only what a path segment cannot hold is escaped. The colon of `…-v1:0` stays, as Anthropic's SDK leaves it.
  const segment = modelId.toWellFormed().replace(/[^\w.~!$&'()*+,;=:@-]+/g, encodeURIComponent);
  const url = new URL(baseUrl.trim());
  url.pathname = `${url.pathname.replace(/\/+$/, "")}/model/${segment}/${operation}`;
  return url.href;
}

export function requestBody(request: ModelRequest, options: InvokeModelGatewayOptions, mode: ThinkingMode): string {
  if (!Array.isArray(request.messages)) throw invalidOption("the request has no messages", "Pass a list as messages");
  checkCount("maxTokens", request.maxTokens);
  const tools = request.tools?.length ? request.tools : undefined;
  return JSON.stringify({
    anthropic_version: INVOKE_MODEL_ANTHROPIC_VERSION,
    ...tokenLimits(request, options.defaultMaxTokens ?? DEFAULT_MAX_TOKENS, mode),
    system: request.system?.length ? request.system : undefined,
    messages: request.messages.map(({ role, content }) => ({ role, content })),
    tools: tools?.map(({ name, description, inputSchema }) => ({ name, description, input_schema: inputSchema })),
    tool_choice: tools && toolChoice(request.toolChoice, options.parallelToolCalls),
    temperature: request.temperature,
    stop_sequences: request.stopSequences?.length ? request.stopSequences : undefined,
  });
}

function toolChoice(choice: ToolChoice | undefined, parallel: boolean | undefined): JsonObject | undefined {
  const wire = typeof choice === "string" ? { type: choice } : choice && { type: "tool", ...choice };
  // The wire refuses the flag on `none`.
  if (parallel !== false || wire?.type === "none") return wire;
  return { type: "auto", ...wire, disable_parallel_tool_use: true };
}

function tokenLimits({ maxTokens, thinking }: ModelRequest, defaultMaxTokens: number, mode: ThinkingMode): JsonObject {
  const limit = maxTokens ?? defaultMaxTokens;
  if (!thinking || mode === "none") return { max_tokens: limit };
  if (mode === "adaptive") return { max_tokens: limit, thinking: { type: "adaptive" } };

  const asked = thinking === true ? undefined : thinking.budgetTokens;
  checkCount("thinking.budgetTokens", asked);
  // A limit that the request states outranks its budget; the default limit does not.
  const keepsAsked = asked !== undefined && (asked < limit || maxTokens === undefined);
  const budget = Math.max(MIN_THINKING_BUDGET, keepsAsked ? asked : Math.floor(limit / 2));
  return { max_tokens: budget < limit ? limit : budget + limit, thinking: { type: "enabled", budget_tokens: budget } };
}
