import { startWorker } from "../worker/worker.js";
import { readConfig } from "./config.js";
import { runInForeground } from "./lifetime.js";
import { createLog } from "./log.js";
import { openServices } from "./services.js";

/** The worker and the outbox dispatcher on their own. Any number can run. */
export function work(): Promise<void> {
  const config = readConfig();
  return runInForeground(async ({ onStop }) => {
    const services = await openServices(config, createLog(config.logLevel));
    onStop(services.close);
    onStop(startWorker(services).stop);
  });
}
