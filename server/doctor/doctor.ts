import { existsSync } from "node:fs";
import { join } from "node:path";
import { EXIT } from "../../cli/failures/errors.js";
import type { CommonOptions } from "../../cli/input/options.js";
import { columns, count } from "../../cli/output/format.js";
import { printResult } from "../../cli/output/print.js";
import { hasExplicitToken } from "../../cli/session/session.js";
import { redact } from "../../domain/redaction/index.js";
import { homeFolder, ownServerUrl, setting } from "../../home/folder.js";
import { localUrl, readConfig } from "../config.js";
import { checkAccess } from "./access.js";
import { checkCodingTools } from "./coding-tools.js";
import { type Finding, failed } from "./finding.js";
import { checkGateway } from "./gateway.js";
import { checkHome, checkNode } from "./machine.js";
import { checkSlack } from "./slack.js";

/** Changes nothing, and checks only what this machine has a part in. */
export async function doctor(options: CommonOptions): Promise<void> {
  const home = homeFolder();
  const groups = await Promise.all([
    checkHome(home).catch(failed("Home folder", "Run as its owner, or set CONSTELLATION_HOME to another folder.")),
    checkInstallation(home, options).catch(failed("Settings")),
    checkGateway().catch(failed("Gateway")),
    checkSlack().catch(failed("Slack")),
  ]);
  // A failure quotes what a library or a far side said.
  const checks = [checkNode(), ...groups.flat(), ...checkCodingTools()].map((finding) =>
    finding.status === "ok" ? finding : { ...finding, detail: redact(finding.detail).text },
  );
  const failures = checks.filter(({ status }) => status === "fail").length;
  await printResult(options, { ok: failures === 0, checks }, report(checks, failures));
  if (failures > 0) process.exitCode = EXIT.failed;
}

async function checkInstallation(home: string, options: CommonOptions): Promise<Finding[]> {
  const runsUp = ["postgres", "temporal"].some((folder) => existsSync(join(home, folder)));
  // On a client's machine, a DATABASE_URL alone belongs to whatever project the shell is in.
  const isClient = existsSync(join(home, "credentials.json")) || hasExplicitToken();
  const named = setting("DATABASE_URL") && (setting("TEMPORAL_ADDRESS") || !isClient);
  const config = runsUp || named ? readConfig() : undefined;
  const serverHere = config && (ownServerUrl() ?? localUrl(config.host, config.port));
  const groups = await Promise.all([
    // Loaded only here, since a client's machine needs neither Postgres's library nor Temporal's.
    config ? import("./servers.js").then((it) => it.checkServers(config, home, runsUp)).catch(failed("Servers")) : [],
    config?.provider ? import("./company-sign-in.js").then((it) => it.checkProvider(config)) : [],
    checkAccess(options, serverHere).catch(failed("Sign-in")),
  ]);
  return groups.flat();
}

function report(checks: Finding[], failures: number): string {
  const rows = checks.flatMap(({ check, status, detail, fix }) => [
    [status === "fail" ? "FAIL" : status, check, detail],
    ...(fix ? [["", "", `Fix: ${fix}`]] : []),
  ]);
  return [...columns(rows), "", failures > 0 ? `${count(failures, "check")} failed.` : "No check failed."].join("\n");
}
