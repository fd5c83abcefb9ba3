import type { Channel } from "../../domain/schemas/channels.js";
import type { Marks, Pulse } from "../../domain/schemas/page.js";
import { patch, refresh, refreshLists } from "./cache.js";
import { queryClient, SESSIONS } from "./query-client.js";
import { noteRetractions } from "./retractions.js";
import { addMessages } from "./use-messages.js";
import { putTasks } from "./use-tasks.js";

/** The small lists that are read again when a mark moves. */
const MOVED_BY: Partial<Record<keyof Marks, string[]>> = {
  needs: ["needs"],
  work: ["needs", "summary", "task", "job", "grants"],
  profiles: ["members"],
  grants: ["grants"],
  bundles: ["bundles"],
};
const QUOTING = ["search", "bundles", "bundle", "log"];

/** Brings what has been read up to date with one answer. `was` holds the marks that were sent for it. */
export function applyPulse(workspaceId: string, channel: string | undefined, was: Partial<Marks>, pulse: Pulse): void {
  const { marks, unread, retracted, tasks } = pulse;
  if (pulse.behind || marks.seq < (was.seq ?? 0)) void queryClient.resetQueries({ queryKey: [workspaceId] });
  if (channel) addMessages(workspaceId, channel, pulse.messages, { after: was.seq, through: marks.seq });
  if (tasks.length > 0) putTasks(workspaceId, tasks);
  patch<Channel[]>([workspaceId, "channels"], (channels) =>
    channels.map((one) => ({ ...one, pending: Object.hasOwn(unread, one.name) ? (unread[one.name] ?? 0) : 0 })),
  );

  const stale = Object.entries(MOVED_BY).flatMap(([name, kinds]) =>
    was[name as keyof Marks] === marks[name as keyof Marks] ? [] : kinds,
  );
  if (retracted.length > 0) {
    noteRetractions(retracted);
    stale.push(...QUOTING);
  }
  for (const kind of stale) refresh([workspaceId, kind]);
  if (was.roster !== marks.roster) {
    refresh(SESSIONS);
    refreshLists(workspaceId);
    // Who may read or hold a task may have changed too.
    refresh([workspaceId, "tasks"]);
  }
}
