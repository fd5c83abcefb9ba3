export const TASK_STATES = ["blocked", "open", "claimed", "waiting", "landing", "done", "failed", "cancelled"] as const;
export type TaskState = (typeof TASK_STATES)[number];

/** Nothing more happens to these unless someone reopens them. */
export const ENDED = ["done", "cancelled"] as const satisfies TaskState[];
/** These will not be done unless a person acts, so what depends on them is stuck. */
export const GIVEN_UP = ["failed", "cancelled"] as const satisfies TaskState[];
/** On their way to being done. */
export const UNFINISHED = ["blocked", "open", "claimed", "waiting", "landing"] as const satisfies TaskState[];
export const NOT_ENDED = [...UNFINISHED, "failed"] as const satisfies TaskState[];

export function isIn(states: readonly TaskState[], { state }: { state: TaskState }): boolean {
  return states.includes(state);
}

export const hasEnded = (task: { state: TaskState }): boolean => isIn(ENDED, task);

export type TaskCounts = Record<TaskState, number>;

export function countsOf(counted: Partial<TaskCounts>): TaskCounts {
  return Object.fromEntries(TASK_STATES.map((state) => [state, counted[state] ?? 0])) as TaskCounts;
}

export function sumOf(counts: TaskCounts, states: readonly TaskState[] = TASK_STATES): number {
  return states.reduce((sum, state) => sum + counts[state], 0);
}

/** A change in the landing queue keeps its paths, or the next task there would start from a commit without it. */
export const HOLDING_PATHS: readonly TaskState[] = ["claimed", "landing"];
