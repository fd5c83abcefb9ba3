import { channelLabel } from "../names.js";
import { TURN_LIMITS } from "./limits.js";

/** Why a turn gave no answer. It holds nobody's words, not even the gateway's, which may quote a message or a key. */
export interface TurnFailure {
  cause: keyof typeof EXPLANATIONS;
  /** The gateway's HTTP status. */
  status?: number;
  /** The budget that was reached. */
  tokens?: number;
}

interface Occasion extends TurnFailure {
  agent: string;
  channel: string;
  threadId?: string;
}

const DOCTOR = 'On the server, "constellation doctor" tries the gateway and shows its answer.';
const RENEWAL = "It starts afresh at 00:00 UTC.";

const EXPLANATIONS = {
  agent_budget: ({ agent, tokens }: Facts) =>
    `what is left of its daily budget of ${tokens} tokens does not cover a model call. ${RENEWAL} Its owner can raise it: constellation agent host ${agent} --daily-token-budget TOKENS`,
  workspace_budget: ({ tokens }: Facts) =>
    `what is left of the workspace's daily budget of ${tokens} tokens does not cover a model call. ${RENEWAL} An admin can raise it: constellation workspace set --daily-token-budget TOKENS`,
  no_gateway: () =>
    "the worker has no usable model gateway. Set GATEWAY_BASE_URL, GATEWAY_API_KEY_HEADER, GATEWAY_API_KEY and GATEWAY_MODEL for every worker, and restart it.",
  no_model: ({ agent }: Facts) =>
    `no model is named. Set GATEWAY_MODEL on the server, or run: constellation agent host ${agent} --model MODEL`,
  no_key: () =>
    "the server has no usable key for its model. Check GATEWAY_API_KEY, GATEWAY_API_KEY_FILE or the keys in GATEWAY_CONFIG.",
  key_refused: () =>
    `the gateway refused the key. Check GATEWAY_API_KEY and GATEWAY_API_KEY_HEADER, and that the key may use the agent's model. ${DOCTOR}`,
  request_refused: ({ agent }: Facts) =>
    `the gateway refused the request. Check GATEWAY_BASE_URL, and the model that "constellation agent host ${agent}" shows. ${DOCTOR}`,
  throttled: () => "the gateway kept limiting its rate. Wait a while, or have the gateway's quota raised.",
  quota: () => "the account's quota for the model is used up. Wait a while, or have the quota raised.",
  model_failed: () => `the model kept failing behind the gateway. Wait a while, or try another model. ${DOCTOR}`,
  gateway_down: () => `the gateway stayed overloaded, failing or out of reach. Wait a while. ${DOCTOR}`,
  broken_off: () => `the gateway broke off its answer. If that recurs, check its time limit on streams. ${DOCTOR}`,
  unreadable: () => `the gateway's answer could not be read. Check GATEWAY_BASE_URL. ${DOCTOR}`,
  call_lost: () => "its model call was cut off on every attempt. Check that a worker is running, and read its log.",
  bad_tool_call: () => "the model's tool call was malformed or too long for one answer. Ask for less at a time.",
  too_many_calls: () => `it reached no answer in ${TURN_LIMITS.modelCalls} model calls. Ask something narrower.`,
  declined: () => "the model declined to answer. Put the request another way.",
  empty: () => "the model's answer was empty. Put the request another way, or check the agent's instructions.",
  out_of_room: () =>
    "the model used up the length of its answer on thinking. Ask something narrower, or raise defaultMaxTokens in GATEWAY_CONFIG.",
  passed: () => "the model ended its turn without a reply. Put the question another way.",
  left_channel: ({ agent, channel }: Facts) =>
    `it has left the channel. Its owner can bring it back: constellation agent host ${agent} --channel ${channel}`,
  removed: () => "it was removed from the workspace. Ask someone else.",
  internal: () => "the server failed. The worker's log has the error.",
};

interface Facts {
  agent: string;
  channel: string;
  tokens?: number;
}

export const FAILURE_CAUSES = Object.keys(EXPLANATIONS) as TurnFailure["cause"][];

export function isOutOfBudget({ cause }: TurnFailure): boolean {
  return cause === "agent_budget" || cause === "workspace_budget";
}

export function describeFailure(occasion: Occasion): string {
  const { cause, status, agent, channel } = occasion;
  return `${agent} did not answer in ${channelLabel(channel)}${status ? ` (HTTP ${status})` : ""}: ${EXPLANATIONS[cause](occasion)}`;
}

export function failureNoticeText(occasion: Occasion): string {
  const { cause, threadId } = occasion;
  const again = isOutOfBudget(occasion)
    ? `It answers when the budget is raised, or when it is next addressed in thread ${threadId} with budget to spare.`
    : `To try again, mention it in thread ${threadId}.`;
  return `${describeFailure(occasion)}${cause === "removed" ? "" : `\n${again}`}`;
}
