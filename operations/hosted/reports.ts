import { requireNoGuest } from "../../domain/actor.js";
import { HostedSettings, TokenUsage, TurnsUnderWay } from "../../domain/schemas/hosted.js";
import { listTurnsIn } from "../../store/hosted/turns.js";
import { readUsage } from "../../store/hosted/usage.js";
import { accessManagedAgent, accessMessage } from "../access/lookup.js";
import { operation } from "../operation.js";
import { readSettings } from "./settings.js";

export const hostedSettings = operation({
  route: "GET /agents/:id/hosted",
  summary: "Read a hosted agent's settings",
  description: "For its owner or an admin.",
  who: "person",
  output: HostedSettings,
  run: async (scope, { params }) => readSettings(scope.tx, await accessManagedAgent(scope, params.id)),
});

export const turns = operation({
  route: "GET /threads/:id/turns",
  summary: "The hosted agents that are at work on an answer in this thread",
  who: "participant",
  output: TurnsUnderWay,
  run: async (scope, { params }) => ({
    items: await listTurnsIn(scope.tx, (await accessMessage(scope, params.id)).threadId),
  }),
});

export const usage = operation({
  route: "GET /usage",
  summary: "Hosted agents' budgets, and their tokens by UTC day",
  who: "participant",
  output: TokenUsage,
  run({ tx, actor }) {
    requireNoGuest(actor, "see what hosted agents spend");
    return readUsage(tx);
  },
});
