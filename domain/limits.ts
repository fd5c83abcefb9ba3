const KIB = 1024;
const MIB = 1024 * KIB;

export const LIMITS = {
  textBytes: 64 * KIB,
  bundleFiles: 500,
  bundleFileBytes: 10 * MIB,
  bundleBytes: 50 * MIB,
  bundleLeftOut: 1000,
  bundleListedLines: 2000,
  pageItems: 200,
  /** A count of pending entries stops here. */
  pendingCounted: 1000,
  /** The digest lists this many of each kind. */
  needsListed: 50,
  retentionDays: 36_500,
  idsPerRequest: 1000,
  waitSeconds: 300,
  nameLength: 64,
  directParticipants: 8,
  taskDependencies: 50,
  taskPaths: 50,
  taskAttempts: 3,
  /** Runs that did work on one task of a job, whatever sent it back. */
  taskRuns: 10,
  /** Of tasks that change the same lines at once, only one can land. So after this many runs, they take turns. */
  runsBeforeTurns: 3,
  planTasks: 1000,
  planLines: 20_000,
  planBytes: 4 * MIB,
  jobTasks: 10_000,
  jobWorkers: 200,
  jobHours: 7 * 24,
  /** How often `doneWhen` may fail before a person decides. */
  jobRounds: 3,
  /** Of each kind, in one answer. */
  timelineItems: 5000,
  checkOutputBytes: 8 * KIB,
  leaseSeconds: 24 * 60 * 60,
  grantTasks: 1000,
  grantHours: 7 * 24,
} as const;

export const DEFAULT_PAGE_ITEMS = 50;
export const DEFAULT_LEASE_SECONDS = 30 * 60;
export const JOB_DEFAULTS = { hours: 12, maxTasks: 100, timeoutSeconds: 3600, leaseSeconds: 60 } as const;

export const pendingText = (count: number): string => `${count}${count >= LIMITS.pendingCounted ? "+" : ""}`;
