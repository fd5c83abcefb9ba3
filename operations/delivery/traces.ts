import { z } from "zod";
import { hasWorkflow } from "../../domain/hops.js";
import { Delivery, type RecipientDelivery, type Rung, type RungRecord } from "../../domain/schemas/delivery.js";
import { Chain, type Message } from "../../domain/schemas/messages.js";
import { inOrder } from "../../store/database/queries.js";
import { findBatchOf } from "../../store/delivery/batches.js";
import { type EntryRecord, readEntryRecords } from "../../store/delivery/ladder.js";
import { isLadderUnfinished } from "../../store/delivery/outbox.js";
import { readChain, readSteps, readThreadTip } from "../../store/messages/chains.js";
import { findMessage } from "../../store/messages/read.js";
import { readWorkspace } from "../../store/workspaces/workspaces.js";
import { accessMessage } from "../access/lookup.js";
import { operation } from "../operation.js";

export const delivery = operation({
  route: "GET /messages/:id/delivery",
  summary: "Each recipient's way up the ladder",
  who: "participant",
  output: Delivery,
  async run(scope, { params }): Promise<Delivery> {
    const { tx, services } = scope;
    const { id } = await accessMessage(scope, params.id);
    const [unfinished, entries, batchId] = await inOrder(
      isLadderUnfinished(tx, id),
      readEntryRecords(tx, id),
      findBatchOf(tx, id),
    );
    return {
      recipients: entries.map(describeEntry),
      state: unfinished ? "climbing" : "finished",
      traceUrl: batchId ? services.workflows.batchUrl(batchId) : services.workflows.ladderUrl({ kind: "message", id }),
    };
  },
});

export const chain = operation({
  route: "GET /threads/:id/chain",
  summary: "The chain that a thread is in now: that of its latest message",
  who: "participant",
  query: z.object({
    atSeq: z.coerce.number().int().min(1).optional().describe("The chain that it was in at this `seq`"),
  }),
  output: Chain,
  async run(scope, { params, query }): Promise<Chain> {
    const { tx, actor } = scope;
    const { workflows } = scope.services;
    const { threadId } = await accessMessage(scope, params.id);
    const { chainId } = await readThreadTip(tx, threadId, query.atSeq);
    const [{ hops, messageIds }, { loopCap: cap }, start] = await inOrder(
      readChain(tx, chainId),
      readWorkspace(tx),
      findMessage(tx, actor, chainId),
    );
    const steps = await readSteps(tx, actor, messageIds);
    // A chain has the id of its first message, and its workflow holds the ids of all.
    const isWhole = start !== undefined && steps.every(({ message }) => message);
    const isFollowed = steps.some(({ hop, message }) => message && hasWorkflow(hop, message.author));
    return {
      id: start ? chainId : threadId,
      hops,
      cap,
      state: hops >= cap ? "capped" : "open",
      path: steps.map(({ hop, message }) => describeStep(hop, message)),
      traceUrl: isWhole && isFollowed ? workflows.chainUrl(chainId) : null,
    };
  },
});

function describeStep(hop: number, message: Omit<Message, "text"> | null): Chain["path"][number] {
  if (!message) return { hop, hidden: true };
  const { id, author, channel, threadId, mentions, createdAt } = message;
  return { hop, name: author.name, display: author.display, channel, messageId: id, threadId, mentions, at: createdAt };
}

function describeEntry(entry: EntryRecord): RecipientDelivery {
  const { name, owner, handedAt, ackedAt, confirmedAt, ownerToldAt } = entry;
  const rungs: RungRecord[] = [
    { rung: "inbox", at: entry.createdAt, reached: true, outcome: "written" },
    ...entry.attempts,
  ];
  if (confirmedAt) rungs.push({ rung: "live", at: confirmedAt, reached: true, outcome: "confirmed" });
  if (ownerToldAt) rungs.push({ rung: "owner", at: ownerToldAt, reached: true, outcome: `told ${owner}` });
  rungs.sort((a, b) => a.at.localeCompare(b.at));

  // Telling the owner is the outcome only until the agent itself is reached.
  const direct = rungs.find(({ rung, reached }) => reached && (rung === "live" || rung === "webhook"));
  const reachedBy = (direct?.rung as Rung | undefined) ?? (ownerToldAt ? "owner" : null);
  const display = owner ? `${owner}/${name}` : name;
  return { name, display, reachedBy, handedAt, ackedAt, attempts: entry.attempts.length, rungs };
}
