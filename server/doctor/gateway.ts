import type { ModelProvider } from "../../gateway/index.js";
import { loadGateway } from "../gateway.js";
import { type Finding, fail, failed, ok, warn } from "./finding.js";

const CALL_LIMIT_MS = 30_000;

/** One call for one token, which is the only way to know that the address, the key and the model work together. */
export async function checkGateway(): Promise<Finding[]> {
  const gateway = await loadGateway();
  if (gateway.state === "unset") return [];
  if (gateway.state !== "ready") return [fail("Gateway", "Its settings cannot be used.", gateway.problem)];
  if (!gateway.model) return [warn("Gateway", "It was not called, since no model is named.", "Set GATEWAY_MODEL.")];
  return streamOneToken(gateway.provider).then(
    () => [ok("Gateway", `${gateway.model} answered`)],
    failed("Gateway", "Check GATEWAY_BASE_URL, GATEWAY_API_KEY_HEADER, the key and GATEWAY_MODEL."),
  );
}

/** Streamed, as hosted agents' calls are: a gateway allows each of the two ways separately. */
async function streamOneToken(provider: ModelProvider): Promise<void> {
  const signal = AbortSignal.timeout(CALL_LIMIT_MS);
  for await (const _ of provider.stream({ messages: [{ role: "user", content: "Say OK." }], maxTokens: 1, signal }));
}
