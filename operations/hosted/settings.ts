import type { Actor, Principal } from "../../domain/actor.js";
import { ConstellationError } from "../../domain/errors.js";
import { DEFAULT_DAILY_TOKENS } from "../../domain/hosted/limits.js";
import { ingest, vouchRedacted } from "../../domain/ingest.js";
import type { HostedChange, HostedSettings } from "../../domain/schemas/hosted.js";
import type { Tx } from "../../store/database/queries.js";
import { findSettings, putSettings } from "../../store/hosted/settings.js";
import { recordAudit } from "../../store/workspaces/audit.js";
import type { Services } from "../operation.js";
import { takeUpPending } from "./queue.js";

/** Refuses to host an agent that could never answer. In a split set-up only the workers need the settings. */
export async function requireGateway({ gateway, workflows }: Services): Promise<void> {
  if (gateway.state === "ready" || (await workflows.hasWorkerWithGateway())) return;
  throw new ConstellationError(
    "no_gateway",
    `Hosted agents need a model gateway, and the server has none. ${gateway.problem} Do so where "constellation up" or "constellation worker" runs, and restart it.`,
  );
}

export async function readSettings(tx: Tx, agent: Principal): Promise<HostedSettings> {
  const settings = await findSettings(tx, agent.id);
  if (settings) return settings;
  throw new ConstellationError("not_found", `${agent.name} is not a hosted agent. See "constellation agent host".`);
}

/** What `change` leaves out stays as it is. A raised budget takes up what went unanswered. */
export async function saveSettings(tx: Tx, actor: Actor, agent: Principal, change: HostedChange): Promise<void> {
  const was = await findSettings(tx, agent.id);
  const { text: instructions, redactions } =
    change.instructions === undefined
      ? { text: vouchRedacted(was?.instructions ?? ""), redactions: was?.redactions ?? [] }
      : ingest(change.instructions, "instructions");
  const model = change.model === undefined ? (was?.model ?? null) : change.model;
  if (model && ingest(model, "model").redactions.length > 0) {
    throw new ConstellationError("invalid_request", '"model" looks like a credential. Give the id of a model.');
  }
  const dailyTokenBudget = change.dailyTokenBudget ?? was?.dailyTokenBudget ?? DEFAULT_DAILY_TOKENS.agent;
  await putSettings(tx, agent.id, { instructions, redactions, model, dailyTokenBudget });
  await recordAudit(tx, actor, "agent.host", agent.id, {
    name: agent.name,
    model,
    dailyTokenBudget,
    instructionsChanged: instructions !== was?.instructions,
    redactions,
  });
  if (was && dailyTokenBudget > was.dailyTokenBudget) takeUpPending(tx, [agent.id]);
}
