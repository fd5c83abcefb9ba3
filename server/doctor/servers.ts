import { findPostgres, findTemporal, readLocalStack } from "../../stack/index.js";
import type { Config } from "../config.js";
import { taskQueueOf, temporalTarget } from "../temporal-target.js";
import { checkDatabase } from "./database.js";
import { type Finding, fail, failed, ok, warn } from "./finding.js";
import { checkTemporal } from "./temporal.js";

/** The Postgres and Temporal that the settings name, or else those of `up`. */
export async function checkServers(config: Config, home: string, runsUp: boolean): Promise<Finding[]> {
  const local = await readLocalStack(home);
  const ownTemporal = runsUp && !config.temporalAddress;
  const databaseUrl = config.databaseUrl ?? local.databaseUrl;
  const temporalAddress = ownTemporal ? local.temporalAddress : config.temporalAddress;
  const programs = checkPrograms(home, !config.databaseUrl, ownTemporal).catch(failed("Programs"));

  const { findings, installationId } = databaseUrl
    ? await checkDatabase(databaseUrl)
    : { findings: stopped("Postgres") };
  const temporal =
    ownTemporal && !temporalAddress
      ? stopped("Temporal")
      : await checkTemporal(
          temporalTarget(temporalAddress, ownTemporal),
          installationId && taskQueueOf(installationId),
        );
  return [...(await programs), ...findings, ...temporal];
}

function stopped(name: string): Finding[] {
  return [fail(name, `This home's ${name} is not running.`, "constellation up")];
}

async function checkPrograms(home: string, needsPostgres: boolean, needsTemporal: boolean): Promise<Finding[]> {
  const judge = (name: string, path: string | undefined): Finding =>
    path
      ? ok("Programs", `${name}: ${path}`)
      : warn("Programs", `${name} is missing.`, "`constellation up` installs it.");
  return [
    ...(needsPostgres ? [judge("Postgres", (await findPostgres({ home }))?.binDir)] : []),
    ...(needsTemporal ? [judge("Temporal", await findTemporal({ home }))] : []),
  ];
}
