import type { Adapter } from "./adapter.js";
import type { Role } from "./request.js";
import type { Outcome, RunResult } from "./results.js";
import type { Failure, Transcript } from "./transcript.js";

export type Exit = number | string | null;
type Verdict = Pick<RunResult, "outcome" | "reason" | "retryAt">;

// Only a tool's own errors are held against these, never what its model said or a command printed.
const OVER_LIMIT =
  /usage limit|rate.?limit|too many requests|quota|RESOURCE_EXHAUSTED|exhausted your|spend(?:ing)? (?:cap|limit)|out of credits|status:? 429\b/i;
const SIGNED_OUT =
  /not (?:logged|signed) in|authentication required|unauthori[sz]ed|unauthenticated|(?:log|sign) in again|(?:invalid|incorrect) api.key|api.key (?:is )?(?:not valid|invalid|expired)|missing environment variable|status:? 401\b/i;

/** How a run ended. `printed` is the end of what the tool wrote outside its events. */
export function verdictOn(adapter: Adapter, role: Role, run: Transcript, exit: Exit, printed: string): Verdict {
  const { title } = adapter;
  if (exit === 0 && !run.failure) {
    // Any other role's work is its answer.
    const refusal = (role === "work" || !run.lastMessage) && run.stoppedBy;
    if (!refusal) return { outcome: "finished" };
    return { outcome: "refused", reason: `${title} was not allowed to ${refusal.permission}. ${refusal.setting}` };
  }
  const failure: Failure = run.failure ?? { message: printed };
  const outcome = failure.outcome ?? (exit === adapter.signedOutCode ? "signed_out" : outcomeIn(failure.message, exit));
  const headline: Partial<Record<Outcome, string>> = {
    signed_out: signedOutMessage(adapter),
    usage_limit: `${title} is over a usage limit.`,
    over_budget: `${title} has spent its share of the budget.`,
  };
  const failed = exit === 0 ? `${title} failed.` : `${title} ended with ${exit}.`;
  const reason = `${headline[outcome] ?? failed}\n${failure.message}`.trim();
  const retryAt = outcome === "usage_limit" && (failure.retryAt ?? retryTimeIn(failure.message));
  return { outcome, reason, ...(retryAt && !Number.isNaN(retryAt.getTime()) && { retryAt }) };
}

export function signedOutMessage({ title, signIn }: Adapter): string {
  return `${title} is not signed in. ${signIn}`;
}

function outcomeIn(message: string, exit: Exit): Outcome {
  // A tool that was killed may have warned of a limit long before.
  if (typeof exit !== "number") return "failed";
  if (OVER_LIMIT.test(message)) return "usage_limit";
  return SIGNED_OUT.test(message) ? "signed_out" : "failed";
}

const UNIT_MS: Record<string, number> = { d: 86_400_000, h: 3_600_000, m: 60_000, s: 1000 };

/** From words such as "reset after 2h3m", "try again at 9:05 PM" or "at Jan 2nd, 2031 9:05 PM", in this machine's time. */
export function retryTimeIn(message: string, now = new Date()): Date | undefined {
  const wait = /(?:try again|retry|reset) (?:in|after) ((?:[\d.]+ ?[dhms][a-z]*[ ,]*)+)/i.exec(message)?.[1];
  if (wait) {
    const parts = [...wait.toLowerCase().matchAll(/([\d.]+) ?(ms|[dhms])/g)];
    return new Date(
      parts.reduce((ms, [, count, unit = ""]) => ms + Number(count) * (UNIT_MS[unit] ?? 1), now.getTime()),
    );
  }
  const [, day, time] = /try again at (?:(\w+ \d+\w*, \d+) )?(\d+:\d+ [AP]M)/i.exec(message) ?? [];
  if (!time) return undefined;
  const minute = new Date(`${day?.replace(/(?<=\d)[a-z]+/, "") ?? now.toDateString()} ${time}`);
  // The seconds are left out, so the limit may last to the end of that minute.
  return new Date(minute.getTime() + 60_000);
}
