import { globsOverlap } from "../../domain/globs.js";
import type { Statement, Tx } from "../../store/database/queries.js";
import { type HeldPaths, listHeldPaths } from "../../store/tasks/open.js";
import type { TaskRow } from "../../store/tasks/rows.js";

const CANDIDATES_PER_READ = 20;

/** Reads open tasks in the order in which they should be taken. */
export type Candidates = (offset: number, limit: number) => Statement<TaskRow[]>;

/** The first whose paths are free; one of `last` only if there is no other. Expects the tasks' lock. */
export async function findFree(tx: Tx, sources: Candidates[], last: string[] = []): Promise<TaskRow | undefined> {
  let held: HeldPaths[] | undefined;
  let fallback: TaskRow | undefined;
  for (const read of sources) {
    for (let offset = 0, count = CANDIDATES_PER_READ; ; offset += count, count *= 4) {
      const candidates = await read(offset, count);
      for (const task of candidates) {
        if (task.paths.length > 0) held ??= await listHeldPaths(tx);
        if (inTheWay(task, held ?? [])) continue;
        if (!last.includes(task.id)) return task;
        fallback ??= task;
      }
      if (candidates.length < count) break;
    }
  }
  return fallback;
}

export function inTheWay(task: TaskRow, held: HeldPaths[]): HeldPaths | undefined {
  return held.find(({ channelId, paths }) => channelId === task.channelId && globsOverlap(task.paths, paths));
}
