// For a tool whose hooks do not say that they run in a subagent, the session notes the subagents at work.
import type { HookEvent, HookInput } from "./protocol.js";
import type { SessionState } from "./state.js";

// Gemini CLI's default limit. One that was refused or cancelled has no end, and must not hold mail back for ever.
const LONGEST_MS = 10 * 60_000;

export async function noteSubagentStart(state: SessionState): Promise<void> {
  await state.update(({ subagentsSince }) => subagentsSince.push(Date.now()));
}

/** The input, marked as unheard while a subagent works. */
export async function allowingForSubagents(
  state: SessionState,
  event: HookEvent,
  input: HookInput,
): Promise<HookInput> {
  if (state.read().subagentsSince.length === 0) return input;
  const isWorking = await state.update((told) => {
    // Any other event belongs to the main conversation, so they have all ended.
    const working = event === "post-tool-use" ? told.subagentsSince.filter((at) => Date.now() - at < LONGEST_MS) : [];
    told.subagentsSince = input.endsSubagent ? working.slice(0, -1) : working;
    return told.subagentsSince.length > 0;
  });
  return isWorking ? { ...input, isUnheard: true } : input;
}
