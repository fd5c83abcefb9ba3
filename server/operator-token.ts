import { link, mkdir, readFile, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { newId, newOperatorToken } from "../domain/ids.js";

/** The token in the home folder, made on first use. Processes that start together agree on one. */
export async function storedOperatorToken(home: string): Promise<string> {
  const file = join(home, "operator-token");
  const draft = `${file}.${newId()}`;
  await mkdir(home, { recursive: true, mode: 0o700 });
  await writeFile(draft, `${newOperatorToken()}\n`, { mode: 0o600, flush: true });
  try {
    await link(draft, file);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "EEXIST") throw error;
  } finally {
    await rm(draft);
  }
  const token = (await readFile(file, "utf8")).trim();
  if (!token) throw new Error(`${file} is empty. Delete it, and a new token will be made.`);
  return token;
}
