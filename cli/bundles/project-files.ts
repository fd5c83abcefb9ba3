import { existsSync, mkdtempSync, realpathSync, rmSync, statSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { join, resolve } from "node:path";
import type { ConstellationClient } from "../../client/client.js";
import type { Manifest } from "../../domain/schemas/bundles.js";
import { CliError } from "../failures/errors.js";
import { currentCheckout } from "../session/checkout.js";
import { findCheckout } from "./git/run.js";
import { type BundleRequest, type Collected, collectBundle } from "./share/collect.js";
import { isWithin } from "./share/folders.js";
import { writeBundle } from "./write.js";

// An MCP server runs outside its coding agent's sandbox, so it must not be a way around it.

/** A bundle of files that really lie in the project, wherever their links lead. */
export async function collectFromProject(request: Omit<BundleRequest, "cwd">): Promise<Collected> {
  const { paths = [], diff } = request;
  if (paths.length === 0 && !diff) throw new CliError("invalid_request", "Name files, or set diff.");
  const project = realpathSync.native(currentCheckout());
  if (isWithin(project, realPlace(homedir()))) {
    throw new CliError("path_denied", `This runs in ${project}, which is no project. Use: constellation bundle share`);
  }
  const outside = paths.find((path) => !isWithin(project, realPlace(path)));
  if (outside !== undefined) {
    throw new CliError(
      "path_denied",
      `${JSON.stringify(outside)} is outside the project, ${project}. Nothing was sent.`,
    );
  }
  // A diff covers the whole checkout, and a folder's links are followed within it.
  const checkout = (await findCheckout(project)) ?? project;
  if (
    !isWithin(project, checkout) &&
    (diff || paths.some((path) => existsSync(path) && statSync(path).isDirectory()))
  ) {
    throw new CliError("path_denied", `The git checkout here is all of ${checkout}. Name single files, and no diff.`);
  }
  return collectBundle(request);
}

/** Into a new folder away from the project, where someone else's files cannot pass for its settings or scripts. */
export async function saveApart(client: ConstellationClient, bundle: Manifest): Promise<string> {
  const folder = mkdtempSync(join(tmpdir(), "constellation-bundle-"));
  try {
    await writeBundle(client, bundle, folder);
    return folder;
  } catch (error) {
    rmSync(folder, { recursive: true, force: true });
    throw error;
  }
}

function realPlace(typed: string): string {
  const path = resolve(typed);
  return existsSync(path) ? realpathSync.native(path) : path;
}
