import { setTimeout as sleep } from "node:timers/promises";
import { Connection, isGrpcServiceError } from "@temporalio/client";
import { msToTs } from "@temporalio/common";
import { GRPC_WITHOUT_PROXY } from "../network/proxy.js";
import { StackError } from "./error.js";

/** How often the server's services reread the namespace. */
export const NAMESPACE_REFRESH_MS = 500;

const namespace = "default";
const RETENTION_SECONDS = 3 * 24 * 60 * 60;
const KEYWORD = 2;
const INVALID_ARGUMENT = 3;

/** Sets the retention and registers the attributes. Rejects until the server is able to use them. */
export async function prepareNamespace(address: string, searchAttributes: string[]): Promise<void> {
  // No retries inside the client: the caller polls, and notices if the server has ended.
  const connection = Connection.lazy({ address, interceptors: [], channelArgs: GRPC_WITHOUT_PROXY });
  try {
    await connection.withDeadline(Date.now() + 10_000, async () => {
      await setRetention(connection);
      await registerAttributes(connection, searchAttributes);
      const query = searchAttributes.map((name) => `\`${name}\` = 'ready'`).join(" AND ");
      await connection.workflowService.listWorkflowExecutions({ namespace, query, pageSize: 1 });
    });
  } finally {
    await connection.close();
  }
}

async function setRetention({ workflowService }: Connection): Promise<void> {
  const { config } = await workflowService.describeNamespace({ namespace });
  if (Number(config?.workflowExecutionRetentionTtl?.seconds) === RETENTION_SECONDS) return;
  await workflowService.updateNamespace({
    namespace,
    config: { workflowExecutionRetentionTtl: msToTs(RETENTION_SECONDS * 1000) },
  });
  // A workflow that closed before the history service has reread it would get the old retention. No call shows when.
  await sleep(NAMESPACE_REFRESH_MS * 1.2);
}

async function registerAttributes({ operatorService }: Connection, names: string[]): Promise<void> {
  const { customAttributes } = await operatorService.listSearchAttributes({ namespace });
  const missing = names.filter((name) => !Object.hasOwn(customAttributes, name));
  if (missing.length === 0) return;
  try {
    const searchAttributes = Object.fromEntries(missing.map((name) => [name, KEYWORD]));
    await operatorService.addSearchAttributes({ namespace, searchAttributes });
  } catch (error) {
    if (!isGrpcServiceError(error) || error.code !== INVALID_ARGUMENT) throw error;
    throw new StackError(`Temporal refuses the search attributes ${missing.join(", ")}: ${error.details}`);
  }
}
