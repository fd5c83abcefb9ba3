import { readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";

/** Where data and credentials are kept. It may not exist yet. */
export function homeFolder(): string {
  // MCP configurations and .env files pass "~" on unexpanded.
  const chosen = setting("CONSTELLATION_HOME")?.replace(/^~(?=$|\/)/, () => homedir());
  return chosen ? resolve(chosen) : join(homedir(), ".constellation");
}

/** An environment variable; a blank one counts as unset. */
export function setting(name: string): string | undefined {
  return process.env[name]?.trim() || undefined;
}

/** The trimmed text of a file in the home folder, or nothing if there is no such file. */
export function readHomeFile(name: string): string | undefined {
  try {
    return readFileSync(join(homeFolder(), name), "utf8").trim();
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ENOENT") return undefined;
    throw error;
  }
}

/** The address of the server that `constellation up` runs from this home folder. */
export function ownServerUrl(): string | undefined {
  const text = readHomeFile("server.json");
  return text ? (JSON.parse(text) as { url: string }).url : undefined;
}
