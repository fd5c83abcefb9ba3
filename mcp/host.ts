import type { ConstellationClient } from "../client/client.js";
import type { Manifest, NewBundle } from "../domain/schemas/bundles.js";

/** What the server needs from the machine that it runs on. Each failure's message says what to do. */
export interface Host {
  /** The agent's client. Asked for at every call, so logging in needs no restart. */
  client(signal: AbortSignal): Promise<ConstellationClient>;
  /** Reads files from inside the project. */
  collect(request: { title: string; notes?: string; paths?: string[]; diff?: boolean }): Promise<{
    bundle: NewBundle;
    warnings: string[];
  }>;
  /** Writes the manifest's files into a new folder, and returns its path. */
  save(client: ConstellationClient, bundle: Manifest): Promise<string>;
}
