import type { TaskState } from "../../domain/schemas/tasks.js";

/** In the order in which a task goes through them. */
export const STATES: { state: TaskState; label: string; color: string }[] = [
  { state: "blocked", label: "Blocked", color: "yellow" },
  { state: "open", label: "Open", color: "gray" },
  { state: "claimed", label: "Claimed", color: "indigo" },
  { state: "waiting", label: "Waiting", color: "yellow" },
  { state: "landing", label: "Landing", color: "indigo" },
  { state: "done", label: "Done", color: "teal" },
  { state: "failed", label: "Failed", color: "red" },
  { state: "cancelled", label: "Cancelled", color: "gray" },
];

/** Shown only while a task is in them. */
export const RARE_STATES: TaskState[] = ["waiting", "landing", "cancelled"];
