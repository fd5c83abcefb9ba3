import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { hashSecret } from "../domain/ids.js";
import { homeFolder, readHomeFile } from "./folder.js";

const FILE = "slack-app";

/** Notes which Slack app this home's server was given, without keeping its token. */
export function rememberSlackApp(appToken: string): Promise<void> {
  return writeFile(join(homeFolder(), FILE), `${hashSecret(appToken)}\n`);
}

export function isOwnSlackApp(appToken: string): boolean {
  return readHomeFile(FILE) === hashSecret(appToken);
}
