import { loadClientConnectConfig } from "@temporalio/envconfig";
import type { NativeConnectionOptions } from "@temporalio/worker";

/** The SDK's own settings apply, unless the Temporal is the one that `up` runs. */
export function temporalTarget(
  address: string | undefined,
  isLocal = false,
): { namespace: string; connectionOptions: NativeConnectionOptions } {
  const { namespace = "default", connectionOptions } = isLocal ? { connectionOptions: {} } : loadClientConnectConfig();
  return { namespace, connectionOptions: { ...connectionOptions, ...(address && { address }) } };
}

export function taskQueueOf(installationId: string): string {
  return `constellation-${installationId}`;
}
