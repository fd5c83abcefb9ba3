import { ConstellationError, type ErrorCode } from "../domain/errors.js";
import { recordAudit } from "../store/audit.js";
import type { App, Context } from "./context.js";

// The send's own transaction records these.
const RECORDED_BY_SEND: ErrorCode[] = ["loop_cap", "rate_limited"];

/** Records a guardrail's refusal before it is answered. What was refused stays out of the row: it may be a secret. */
export function auditRefusals(app: App, { asCaller }: Context): void {
  app.addHook("onError", async (request, _, error) => {
    if (!(error instanceof ConstellationError) || !error.isGuardrail || RECORDED_BY_SEND.includes(error.code)) return;
    await asCaller(request, (tx, actor) =>
      recordAudit(tx, actor, `refusal.${error.code}`, actor.id, { paths: error.facts.paths?.length }),
    ).catch((err) => request.log.warn({ err }, "A refusal could not be recorded"));
  });
}
