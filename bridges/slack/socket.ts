import { setTimeout as sleep } from "node:timers/promises";
import { socketClient } from "./clients.js";
import type { Parts } from "./host.js";
import { backOffMs, type SlackSettings } from "./settings.js";

interface Listener {
  /** Whatever was sent before this may be lost. */
  onConnected(): void;
  onPayload(payload: unknown, isRetry: boolean): void;
}

interface Envelope {
  ack(): Promise<void>;
  body: unknown;
  retry_num?: number;
}

/** Slack replaces a connection every few hours. One that ends sooner than this is in trouble. */
const SOUND_AFTER_MS = 10_000;

/** Keeps one Socket Mode connection open until the bridge stops. */
export async function stayConnected(
  settings: SlackSettings,
  { log, pace, signal }: Parts,
  listener: Listener,
): Promise<void> {
  for (let failures = 0; !signal.aborted; ) {
    const client = socketClient(settings, signal);
    const ended = new Promise((resolve) => client.once("disconnected", resolve));
    const hangUp = (): void => void client.disconnect();
    signal.addEventListener("abort", hangUp);
    client.on("slack_event", ({ ack, body, retry_num = 0 }: Envelope) => {
      // Slack waits 3 s for this, and sends the event again if it is lost.
      ack().catch(() => {});
      listener.onPayload(body, retry_num > 0);
    });
    try {
      await client.start();
      const since = Date.now();
      log.info({}, "Connected to Slack");
      listener.onConnected();
      await ended;
      failures = Date.now() - since > SOUND_AFTER_MS ? 0 : failures + 1;
    } catch (err) {
      failures++;
      if (!signal.aborted)
        log.warn({ err }, 'Slack cannot be reached, and is tried again. "constellation doctor" checks it');
    }
    signal.removeEventListener("abort", hangUp);
    if (failures > 0) await sleep(backOffMs(pace, failures - 1), undefined, { signal }).catch(() => {});
  }
}
