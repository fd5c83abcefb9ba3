import { setTimeout as delay } from "node:timers/promises";
import type { ConstellationClient } from "../../client/index.js";
import type { ScriptedGateway } from "../support/gateway.js";

/** The running release on which a scene is played. */
export interface Stage {
  home: string;
  receiverUrl: string;
  gateway: ScriptedGateway;
  restart(options: { withGateway: boolean }): Promise<void>;
  setKey(usable: boolean): void;
  sql(text: string): Promise<unknown[]>;
  cli(...args: string[]): Promise<string>;
  client(token?: string): ConstellationClient;
}

export async function until(condition: () => Promise<boolean> | boolean) {
  for (const deadline = Date.now() + 120_000; !(await condition()); await delay(100)) {
    if (Date.now() > deadline) throw new Error(`Still not so: ${condition}`);
  }
}
