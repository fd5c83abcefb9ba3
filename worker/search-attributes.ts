import type { NativeConnection } from "@temporalio/worker";
import type { Logger } from "pino";
import { SEARCH_ATTRIBUTES } from "../domain/outbox.js";

const SEARCH_ATTRIBUTE_NAMES: string[] = Object.values(SEARCH_ATTRIBUTES);

const KEYWORD = 2;

/** Adds those that are missing, each time it is called. A managed Temporal may not let us, which is logged once. */
export function searchAttributeKeeper(
  connection: NativeConnection,
  namespace: string,
  log: Logger,
): () => Promise<void> {
  let warned = false;
  return () =>
    register(connection, namespace).catch((err) => {
      const names = SEARCH_ATTRIBUTE_NAMES.join(", ");
      if (!warned)
        log.warn({ err }, `No workflow can start unless the namespace has the Keyword search attributes ${names}`);
      warned = true;
    });
}

async function register({ operatorService }: NativeConnection, namespace: string): Promise<void> {
  const { customAttributes } = await operatorService.listSearchAttributes({ namespace });
  const missing = SEARCH_ATTRIBUTE_NAMES.filter((name) => !(name in customAttributes));
  if (missing.length === 0) return;
  const searchAttributes = Object.fromEntries(missing.map((name) => [name, KEYWORD]));
  await operatorService.addSearchAttributes({ namespace, searchAttributes });
}
