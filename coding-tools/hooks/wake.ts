import { setTimeout as sleep } from "node:timers/promises";
import { readBacklog } from "../../client/backlog.js";
import type { ConstellationClient } from "../../client/client.js";
import { isUnavailable } from "../../client/requester.js";
import { type Digest, isMeantForReader } from "../../domain/digest/inbox.js";
import { LIMITS } from "../../domain/limits.js";
import type { Entry } from "../../domain/schemas/inbox.js";
import { claim, highestId, isUnseen } from "./news.js";
import { IDLE_SECONDS, type SessionState } from "./state.js";
import { fromWakers, type Wakers } from "./wakers.js";

// The start and stop hooks run beside this one, and what they show needs no wake-up.
const HEAD_START_MS = 1000;
const RETRY_MS = 3000;

/** Waits until one of `wakers` calls for the agent. Calls `giveWay` when a newer waiter starts. */
export async function waitForNews(
  state: SessionState,
  open: () => Promise<{ client: ConstellationClient }>,
  wakers: Wakers,
  giveWay: () => void,
): Promise<Digest | undefined> {
  await state.update((told) => {
    told.waiter = process.pid;
  });
  setInterval(() => state.read().waiter !== process.pid && giveWay(), 500).unref();
  await sleep(HEAD_START_MS);

  let passedOver: Entry[] = [];
  const fromOthers = new Set<string>();
  let readTo = 0;
  for (const end = Date.now() + IDLE_SECONDS * 1000; Date.now() < end; ) {
    try {
      state.markRunning();
      const { client } = await open();
      const cursor = String(Math.max(readTo, state.read().cursor));
      // The server gives a paused agent nothing here.
      const filter = { for: "me", cursor, limit: LIMITS.pageItems } as const;
      const wakesFor = wakers.ids && (wakers.ids.join() || "owner");
      const page = await client.waitForInbox(LIMITS.waitSeconds, { ...filter, wakesFor }, { confirm: false });
      // To the end, since the newest entry may take back an earlier one.
      const rest = page.next ? await readBacklog(client, { ...filter, cursor: page.next }, () => false) : undefined;
      const all = [...page.items, ...(rest?.entries ?? [])];
      const items = await fromWakers(client, wakers, all);
      for (const entry of all) if (!items.includes(entry)) fromOthers.add(entry.id);
      readTo = highestId(all, readTo);
      const arrived = [...passedOver, ...items];
      passedOver = items.some(isMeantForReader) ? [] : arrived;
      if (passedOver === arrived) continue;
      const news = await state.update((told) => {
        const withheld = [...fromOthers].filter((id) => isUnseen(told, { id }));
        const digest = told.waiter === process.pid ? claim(told, arrived) : undefined;
        if (!digest) return undefined;
        told.woken = true;
        told.cursor = Math.max(told.cursor, readTo);
        told.leftOut = [...new Set([...told.leftOut, ...withheld])];
        told.untilPrompt = [...new Set([...told.untilPrompt, ...withheld])];
        return digest;
      });
      if (news || state.read().waiter !== process.pid) return news;
    } catch (error) {
      if (!isUnavailable(error)) throw error;
      await sleep(RETRY_MS);
    }
  }
  return undefined;
}
