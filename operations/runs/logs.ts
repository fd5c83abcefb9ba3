import { z } from "zod";
import { ConstellationError } from "../../domain/errors.js";
import { RUN_LOG } from "../../domain/runs/limits.js";
import { LogPiece } from "../../domain/schemas/runs.js";
import { addPiece, readLog, readLogEnd } from "../../store/runs/logs.js";
import { type Continuation, operation } from "../operation.js";
import { accessOwnRun, accessRun } from "./lookup.js";

const Place = z.coerce.number().int().min(0).optional();
const Received = z.object({ offset: z.int().describe("Where the next piece starts") });

export const runLog = operation({
  route: "GET /runs/:id/log",
  summary: "A run's log so far: its first and last 512 KiB, redacted",
  description: "To follow it, read from the run's last `logBytes` to its present one.",
  who: "participant",
  carried: "text",
  query: z.object({ from: Place, to: Place }),
  output: z.custom<Uint8Array>(),
  async run(scope, { params: { id }, query: { from = 0, to } }) {
    return Buffer.from(await readLog(scope.tx, await accessRun(scope, id), from, to));
  },
});

export const appendLog = operation({
  route: "POST /runs/:id/log",
  summary: "Add to the log of a run that you started",
  description: "Text in which a credential may still go on is not taken yet. Send it again with what follows it.",
  who: "active",
  body: LogPiece,
  output: Received,
  async run(scope, { params: { id }, body: { offset, ...piece } }) {
    const { tx, services } = scope;
    const { hasEnded, logErased, logOffset } = await accessOwnRun(scope, id);
    if (logErased) return { offset: offset + piece.text.length };
    if (offset < logOffset) return { offset: logOffset };
    if (hasEnded) throw new ConstellationError("wrong_state", "The run has ended, and its log with it.");
    const before = offset === logOffset ? await readLogEnd(tx, id, RUN_LOG.contextLength) : null;

    const redactAndStore: Continuation<z.infer<typeof Received>> = async (again) => {
      const { skipped, end, text } = await services.logRedactor.take(tx.workspaceId, { ...piece, before });
      if (end === 0) return { offset };
      const addition = { from: logOffset, to: offset + end, leftOut: offset - logOffset + skipped, text };
      // If a repeat of this request came first, the next one is told how far that got.
      return { offset: (await again((later) => addPiece(later.tx, id, addition))) ? addition.to : offset };
    };
    return redactAndStore;
  },
});
