import { setTimeout as delay } from "node:timers/promises";
import type { CommonOptions } from "../cli/input/options.js";
import { advise, printResult } from "../cli/output/print.js";
import { homeFolder } from "../home/folder.js";
import { rememberSlackApp } from "../home/slack-app.js";
import { lockHome } from "../stack/index.js";
import { readConfig } from "./config.js";
import { type Arrival, settleIn } from "./first-start.js";
import { installLauncher, offerPath } from "./launcher.js";
import { runInForeground } from "./lifetime.js";
import { localServers } from "./local-servers.js";

// A Temporal elsewhere may be down, and messages are delivered without it.
const WORKER_PATIENCE_MS = 10_000;

/** Everything in one process, in the foreground. Servers that the environment names are used instead of local ones. */
export function up(options: CommonOptions): Promise<void> {
  const config = readConfig();
  const home = homeFolder();
  return runInForeground(async (lifetime) => {
    const { onStop, signal } = lifetime;
    onStop(await lockHome(home));
    advise(options, "Starting Constellation…");
    const local = localServers(home, lifetime);
    // The server's code takes as long to load as Temporal to start, so they overlap.
    const [
      postgres,
      temporal,
      { createLog },
      { openServices },
      { startApi },
      { startWorker },
      { storedOperatorToken },
    ] = await Promise.all([
      config.databaseUrl ? undefined : local.postgres(),
      config.temporalAddress ? undefined : local.temporal(),
      import("./log.js"),
      import("./services.js"),
      import("./listen.js"),
      import("../worker/worker.js"),
      import("./operator-token.js"),
    ]);
    config.databaseUrl ??= postgres?.url;
    config.temporalAddress ??= temporal?.address;
    config.temporalUiUrl ??= temporal?.uiUrl;

    const log = createLog(config.logLevel ?? "warn");
    const services = await openServices(config, log, { localTemporal: temporal !== undefined });
    onStop(services.close);
    if (services.slack) await rememberSlackApp(services.slack.appToken);
    const worker = startWorker(services);
    onStop(worker.stop);
    const operatorToken = config.operatorToken ?? (await storedOperatorToken(home));
    let ready = false;
    const api = await startApi(services, operatorToken, () => ready);
    onStop(api.stop);

    const [arrival, launcher] = await Promise.all([
      settleIn(home, api.url, operatorToken),
      installLauncher(home),
      Promise.race([worker.ready, delay(WORKER_PATIENCE_MS, undefined, { signal, ref: false })]),
    ]);
    ready = true;
    const started = { url: api.url, temporalUiUrl: config.temporalUiUrl ?? null, command: launcher.command };
    await printResult(options, started, welcome(started, arrival));
    if (arrival.state === "new") await offerPath(launcher, signal);
  });
}

function welcome(started: { url: string; temporalUiUrl: string | null; command: string }, arrival: Arrival): string {
  const { url, temporalUiUrl, command } = started;
  const steps =
    arrival.state === "signed-out"
      ? [["recover", "sign in as the owner"]]
      : [
          arrival.state === "new"
            ? ["demo", "see agents do a job, in a minute"]
            : ["inbox", "read this machine's inbox"],
          ["open", "open the web page"],
          ["invite", "bring in a teammate"],
        ];
  return [
    "",
    "Constellation is running. Ctrl-C stops it.",
    `  API and web page  ${url}`,
    `  Temporal UI       ${temporalUiUrl ?? "(set CONSTELLATION_TEMPORAL_UI_URL)"}`,
    ...(arrival.state === "new"
      ? ["", `You are ${arrival.person}, the owner. This machine's agent is ${arrival.agent}.`]
      : []),
    "",
    "Next, in another terminal:",
    ...steps.flatMap(([verb, purpose]) => [`  # ${purpose}`, `  ${command} ${verb}`]),
    "",
  ].join("\n");
}
