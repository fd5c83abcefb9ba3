import type { NativeConnection } from "@temporalio/worker";
import type { Logger } from "pino";
import { SEARCH_ATTRIBUTES } from "../domain/jobs.js";

const SEARCH_ATTRIBUTE_NAMES: string[] = Object.values(SEARCH_ATTRIBUTES);

const KEYWORD = 2;

/** A managed Temporal may not let us; its administrator then adds them. */
export async function registerSearchAttributes(
  connection: NativeConnection,
  namespace: string,
  log: Logger,
): Promise<void> {
  try {
    const { customAttributes } = await connection.operatorService.listSearchAttributes({ namespace });
    const missing = SEARCH_ATTRIBUTE_NAMES.filter((name) => !(name in customAttributes));
    if (missing.length === 0) return;
    const searchAttributes = Object.fromEntries(missing.map((name) => [name, KEYWORD]));
    await connection.operatorService.addSearchAttributes({ namespace, searchAttributes });
  } catch (err) {
    log.warn(
      { err },
      `No workflow can start unless the namespace has the Keyword search attributes ${SEARCH_ATTRIBUTE_NAMES.join(", ")}`,
    );
  }
}
