import { setImmediate } from "node:timers/promises";
import { GlobIndex } from "../../domain/globs.js";
import type { Statement, Tx } from "../../store/database/queries.js";
import { listHeldPaths, markGlobsInWay } from "../../store/tasks/held-paths.js";
import type { TaskRow } from "../../store/tasks/rows.js";

const FIRST_READ = 5;
const LONGEST_READ = 80;
/** After this much comparing, other requests get their turn. */
const SLICE_MS = 0.5;

/** Reads open tasks in the order in which they should be taken, but for those known to wait for paths. */
export type Candidates = (offset: number, limit: number) => Statement<TaskRow[]>;

/**
 * The first whose paths are free; one of `last` only if there is no other. Those that it passes over are marked with the
 * glob in their way, and not read again while that is held. Expects the tasks' lock.
 */
export async function findFree(tx: Tx, sources: Candidates[], last: string[] = []): Promise<TaskRow | undefined> {
  const held = new HeldGlobs(tx);
  let fallback: TaskRow | undefined;
  for (const read of sources) {
    for (let offset = 0, count = FIRST_READ; ; count = Math.min(4 * count, LONGEST_READ)) {
      const candidates = await read(offset, count);
      const waiting: { id: string; glob: string }[] = [];
      let free: TaskRow | undefined;
      for (const task of candidates) {
        const other = await held.inTheWayOf(task);
        if (other) waiting.push({ id: task.id, glob: other.glob });
        else if (last.includes(task.id)) fallback ??= task;
        else free = task;
        if (free) break;
      }
      if (waiting.length > 0) await markGlobsInWay(tx, waiting);
      if (free) return free;
      if (candidates.length < count) break;
      offset += count - waiting.length;
    }
  }
  return fallback;
}

interface HeldGlob {
  id: string;
  holder: string;
  glob: string;
}

/** The globs of held tasks, read for each channel when they are first needed. */
export class HeldGlobs {
  private readonly indexes = new Map<string, GlobIndex<HeldGlob>>();
  private sliceBegan = performance.now();

  constructor(private readonly tx: Tx) {}

  async inTheWayOf({ channelId, paths }: TaskRow): Promise<HeldGlob | undefined> {
    if (paths.length === 0) return undefined;
    const index = this.indexes.get(channelId) ?? (await this.read(channelId));
    await this.giveWay();
    return index.find(paths);
  }

  private async read(channelId: string): Promise<GlobIndex<HeldGlob>> {
    const index = new GlobIndex<HeldGlob>();
    for (const { paths, ...task } of await listHeldPaths(this.tx, channelId)) {
      await this.giveWay();
      for (const glob of paths) index.add(glob, { ...task, glob });
    }
    this.indexes.set(channelId, index);
    return index;
  }

  private async giveWay(): Promise<void> {
    if (performance.now() - this.sliceBegan < SLICE_MS) return;
    await setImmediate();
    this.sliceBegan = performance.now();
  }
}
