import { Connection } from "@temporalio/client";
import { homeFolder } from "../home/folder.js";
import { GRPC_WITHOUT_PROXY } from "../network/proxy.js";
import { readConfig } from "./config.js";
import { runInForeground } from "./lifetime.js";
import { startApi } from "./listen.js";
import { createLog } from "./log.js";
import { storedOperatorToken } from "./operator-token.js";
import { openServices } from "./services.js";

/** The API on its own. It keeps no state, so any number can share one Postgres and one Temporal. */
export function serve(): Promise<void> {
  const config = readConfig();
  return runInForeground(async ({ onStop }) => {
    const services = await openServices(config, createLog(config.logLevel));
    onStop(services.close);
    const connection = Connection.lazy({
      ...services.connectionOptions,
      // gRPC would wait up to two minutes between tries after Temporal has been away.
      channelArgs: { ...GRPC_WITHOUT_PROXY, "grpc.max_reconnect_backoff_ms": 2000 },
    });
    onStop(() => connection.close());
    services.workflows.use(connection);
    const api = await startApi(services, config.operatorToken ?? (await storedOperatorToken(homeFolder())));
    onStop(api.stop);
  });
}
