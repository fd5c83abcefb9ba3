import { allPages } from "../client/calls.js";
import { PROVENANCE } from "../domain/digest/messages.js";
import { describeRun } from "../domain/digest/runs.js";
import { oneLine, quote } from "../domain/digest/text.js";
import { type Context, invalid, ROOM } from "./tool.js";

const RUNS_LISTED = 8;

/**
 * A task's runs, and the end of the latest log that is whole, since the run that asks knows its own. The cursor is a run's
 * id and, after a colon, the place in its log to read back from.
 */
export async function readRunLogs({ calls, face }: Context, taskId: string, cursor = ""): Promise<string> {
  const runs = await allPages((page) => calls.runs(taskId, page));
  const [, runId, place] = /^(\w+)(?::(\d{1,9}))?$/.exec(cursor.toLowerCase()) ?? [];
  const run = cursor ? runs.find(({ id }) => id === runId) : (runs.findLast(({ outcome }) => outcome) ?? runs.at(-1));
  if (!run && cursor)
    throw invalid("As cursor, pass the id of one of the task's runs, or what an earlier result gave.");
  if (!run) return "The task has had no run.";

  const listed = (place ? [] : runs.slice(-RUNS_LISTED)).map((one) => oneLine(describeRun(one)));
  const log = (await calls.runLog(run.id)).slice(0, place ? Number(place) : undefined);
  const head = [PROVENANCE, ...listed, `Log of ${run.id}${listed.length > 1 ? " (for another: cursor=ID)" : ""}:`];
  const shown = endThatFits(log, ROOM[face].result - head.join("\n").length - 100);
  const before = log.length - shown.length;
  const earlier = before > 0 ? [`[${before} earlier characters: cursor=${run.id}:${before}]`] : [];
  return [...head, ...earlier, shown ? quote(shown.trimEnd()) : "It is empty."].join("\n");
}

/** From the start of a line, if one is near. */
function endThatFits(text: string, room: number): string {
  let end = text.slice(-room);
  while (quote(end).length > room) end = end.slice(Math.ceil(end.length / 10));
  return end.length < text.length ? end.replace(/^[^\n]{0,200}\n(?=.)|^[\udc00-\udfff]/s, "") : end;
}
