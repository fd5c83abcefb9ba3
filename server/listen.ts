import type { AddressInfo } from "node:net";
import { buildApp } from "../api/app.js";
import { CliError } from "../cli/failures/errors.js";
import { localUrl } from "./config.js";
import type { Services } from "./services.js";

export interface RunningApi {
  /** Where this machine reaches it. */
  url: string;
  /** Finishes the requests under way, ends streams and long-polls, and closes the port. */
  stop(): Promise<void>;
}

const DRAIN_MS = 5000;
const IDLE_SWEEP_MS = 50;

export async function startApi(
  services: Services,
  operatorToken: string,
  isReady = (): boolean => true,
): Promise<RunningApi> {
  const { host, port, publicUrl, provider } = services.config;
  const app = await buildApp({ ...services, ...services.timeLimits, operatorToken, publicUrl, provider, isReady });
  try {
    await app.listen({ host, port });
  } catch (error) {
    await app.close();
    const { code, message } = error as NodeJS.ErrnoException;
    const cause = code === "EADDRINUSE" ? "another program is using it" : message;
    throw new CliError(
      "cannot_listen",
      `Cannot listen on ${host} port ${port}: ${cause}. Choose another with CONSTELLATION_PORT or CONSTELLATION_HOST.`,
    );
  }
  return {
    url: localUrl(host, (app.server.address() as AddressInfo).port),
    async stop() {
      // A kept-alive connection whose request ends during the shutdown would otherwise hold it up.
      const sweep = setInterval(() => app.server.closeIdleConnections(), IDLE_SWEEP_MS);
      const cutOff = setTimeout(() => app.server.closeAllConnections(), DRAIN_MS);
      await app.close();
      clearInterval(sweep);
      clearTimeout(cutOff);
    },
  };
}
