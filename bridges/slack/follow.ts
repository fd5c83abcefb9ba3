import { setTimeout as sleep } from "node:timers/promises";
import type { LinkRef } from "../../domain/slack/records.js";
import type { Parts, Watch } from "./host.js";
import { LEASE_SECONDS, Mirror } from "./mirror.js";
import { backOffMs } from "./settings.js";
import { NotYet } from "./web.js";

/**
 * Keeps a link's cards true until the link is gone or the bridge stops. Every API process runs this, and the one with
 * the lease writes.
 */
export async function follow(parts: Parts, ref: LinkRef): Promise<void> {
  const { ledger, log, pace, signal } = parts;
  const rest = (ms: number): Promise<void> => sleep(ms, undefined, { signal }).catch(() => {});
  for (let failures = 0; !signal.aborted; ) {
    let watch: Watch | undefined;
    const endWatch = (): void => watch?.end();
    signal.addEventListener("abort", endWatch);
    try {
      const known = await ledger.link(ref);
      if (!known) return;
      // Made before the reads, so that no change falls between them and the wait.
      watch = await parts.watch(known);
      const link = (await ledger.hold(ref, LEASE_SECONDS)) && (await ledger.link(ref));
      if (link && !link.isLive) return await new Mirror(parts, link).wipe();
      const wrote = link && (await new Mirror(parts, link).sync());
      // A post that Slack keeps refusing is written and forgotten in turn, which is no recovery.
      if (!wrote) failures = 0;
      await rest(pace.restMs);
      if (!wrote && !signal.aborted) await watch.next(pace.sweepMs);
    } catch (err) {
      if (!(err instanceof NotYet || signal.aborted))
        log.warn({ err, link: ref.id }, "Slack's messages could not be brought up to date, and are tried again");
      await rest(err instanceof NotYet ? Math.min(err.ms, pace.sweepMs) : backOffMs(pace, failures++));
    } finally {
      endWatch();
      signal.removeEventListener("abort", endWatch);
    }
  }
  // So that the next process need not wait for the lease to run out.
  await ledger.hold(ref, 0).catch(() => {});
}
