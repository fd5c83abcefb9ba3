import type { ChainState } from "../../domain/jobs.js";
import { IdParams } from "../../domain/schemas/common.js";
import { Delivery } from "../../domain/schemas/delivery.js";
import { Chain } from "../../domain/schemas/messages.js";
import { chainIdOf, describePath, readChainState } from "../../store/chains.js";
import { traceDelivery } from "../../store/trace.js";
import { readWorkspace } from "../../store/workspaces.js";
import type { App, Context } from "../context.js";

export async function traceRoutes(app: App, { asCaller, workflows }: Context): Promise<void> {
  const tags = ["Traces"];

  app.get(
    "/messages/:id/delivery",
    { schema: { tags, summary: "Each recipient's way up the ladder", params: IdParams, response: { 200: Delivery } } },
    async (request) => {
      const { id } = request.params;
      const delivery = await asCaller(request, (tx) => traceDelivery(tx, id));
      return { ...delivery, traceUrl: workflows.ladderUrl({ kind: "message", id }) };
    },
  );

  app.get(
    "/threads/:id/chain",
    { schema: { tags, summary: "The chain that a thread is in now", params: IdParams, response: { 200: Chain } } },
    async (request): Promise<Chain> => {
      const { id, recorded, cap } = await asCaller(request, async (tx) => {
        const id = await chainIdOf(tx, request.params.id);
        return { id, recorded: await readChainState(tx, id), cap: (await readWorkspace(tx)).loopCap };
      });
      const queried = recorded.hops > 0 ? await workflows.queryChain(id) : undefined;
      const current = queried && hasCaughtUp(queried, recorded) ? queried : undefined;
      const { hops, path } = current ?? recorded;
      return {
        id,
        hops,
        cap,
        state: hops >= cap ? "capped" : "open",
        path: await asCaller(request, (tx) => describePath(tx, path)),
        source: current ? "workflow" : "postgres",
        traceUrl: queried || hops >= 2 ? workflows.chainUrl(id) : null,
      };
    },
  );
}

/** Hops reach the workflow through the outbox, a moment after they are stored. */
function hasCaughtUp(queried: ChainState, recorded: ChainState): boolean {
  const known = new Set(queried.path.map(({ messageId }) => messageId));
  return recorded.path.every(({ messageId }) => known.has(messageId));
}
