import { setTimeout as delay } from "node:timers/promises";
import { TEXT } from "./floors.js";
import { figure, rateOf } from "./measure.js";
import type { Server } from "./rig.js";

export const CHANNELS = 8;
export const SENDERS = 32;
export const BURST = 5000;
const STEP_SECONDS = 10;

export type Send = (index: number) => Promise<unknown>;

export const channelOf = (index: number): string => `channel-${index % CHANNELS}`;

/** 32 agents over 8 channels, four in each, so every message goes to three agents and the owner, who may have a webhook. */
export async function crowd(server: Server, webhookUrl?: string): Promise<Send> {
  const owner = await server.workspace();
  for (let index = 0; index < CHANNELS; index++) await owner.createChannel({ name: channelOf(index) });
  if (webhookUrl) await owner.setWebhook({ url: webhookUrl });
  const tokens = await server.agents(owner, SENDERS, (index) => [channelOf(index)]);
  const senders = tokens.map((token) => server.client(token));
  return async (index) => senders[index % SENDERS]?.send(channelOf(index), { text: `${index} ${TEXT}` });
}

/** The rates to try, for a server that has taken a burst at this one. */
export const stepsFrom = (rate: number): number[] => [0.5, 1, 1.5, 2.25, 3.4, 5].map((share) => share * rate);

/** Steps through paced rates until one is not reached, or ends with over two seconds of sends still to be dealt with. */
export async function highestSustained(
  rates: number[],
  send: Send,
  backlog: { outboxDepth(): Promise<number>; caughtUp(): Promise<void> },
): Promise<number> {
  let highest = 0;
  for (const perSecond of rates) {
    await backlog.caughtUp();
    const start = performance.now();
    const achieved = await rateOf(Math.round(perSecond * STEP_SECONDS), SENDERS, async (index) => {
      const earlyMs = start + (index * 1000) / perSecond - performance.now();
      if (earlyMs > 0) await delay(earlyMs);
      await send(index);
    });
    const depth = await backlog.outboxDepth();
    console.log(`  at ${figure(achieved)} a second for ${STEP_SECONDS} s, ${depth} are left`);
    if (depth > 2 * achieved) break;
    highest = Math.max(highest, achieved);
    if (achieved < 0.95 * perSecond) break;
  }
  return highest;
}
