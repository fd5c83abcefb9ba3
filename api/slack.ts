import type { SlackSettings } from "../bridges/slack/settings.js";
import type { Caller } from "../domain/actor.js";
import { operationAt, parseInput } from "../operations/calls.js";
import { perform } from "../operations/perform.js";
import { callerOf, readerOf, SlackLedger } from "../operations/slack/ledger.js";
import { RelayedCalls } from "../tools/relay.js";
import type { App, Context } from "./context.js";

/** Runs the Slack bridge while the server listens. Each of its calls goes through the wrapper, as a request's does. */
export async function runSlackBridge(app: App, context: Context, settings: SlackSettings): Promise<void> {
  // Slack's packages load only here.
  const { SlackBridge } = await import("../bridges/slack/bridge.js");
  const { db, log, courier, wakeups, publicUrl } = context;
  const ledger = new SlackLedger(db);
  const callsOf = (caller: Caller): RelayedCalls =>
    new RelayedCalls(async (route, request) => {
      const operation = operationAt(route);
      return perform(
        { services: context, operation, caller, carry: (commit) => courier.carry(commit) },
        { ...parseInput(operation, request), idempotencyKey: request.idempotencyKey },
      );
    });
  const bridge = new SlackBridge(settings, {
    ledger,
    log,
    publicUrl,
    watch: async (link) => wakeups.watch(await ledger.topics(link), link.tokenId),
    callsAs: (link) => callsOf(callerOf(link)),
    digestOf: (link) => callsOf(readerOf(link)).digest({ since: "1s", detail: "full" }),
  });
  app.addHook("onListen", async () => bridge.start());
  app.addHook("preClose", () => bridge.stop());
}
