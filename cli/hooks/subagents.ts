// For a tool whose hooks do not say that they run in a subagent, the session counts the subagents at work.
import type { HookEvent, HookInput } from "./adapters/adapter.js";
import type { SessionState } from "./state.js";

export async function noteSubagentStart(state: SessionState): Promise<void> {
  await state.update((told) => Object.assign(told, { subagents: told.subagents + 1 }));
}

/** The input, marked as unheard while a subagent works. */
export async function allowingForSubagents(
  state: SessionState,
  event: HookEvent,
  input: HookInput,
): Promise<HookInput> {
  if (state.read().subagents === 0) return input;
  const working = await state.update((told) => {
    // One that was cancelled has no end of its own, but none outlasts the turn.
    if (event !== "post-tool-use") told.subagents = 0;
    else if (input.endsSubagent) told.subagents = Math.max(0, told.subagents - 1);
    return told.subagents;
  });
  return working > 0 ? { ...input, isUnheard: true } : input;
}
