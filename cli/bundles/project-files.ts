import { existsSync, mkdtempSync, realpathSync, rmSync, statSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { join, relative, resolve } from "node:path";
import type { ConstellationClient } from "../../client/client.js";
import { ConstellationError } from "../../domain/errors.js";
import type { Manifest } from "../../domain/schemas/bundles.js";
import { applyBundle, describeApplied } from "../../git/apply/index.js";
import { askGit, findCheckout } from "../../git/run.js";
import { type BundleRequest, type Collected, collectBundle } from "../../git/share/collect.js";
import { isWithin } from "../../git/share/folders.js";
import { globFor } from "../../git/share/omissions.js";
import { CliError } from "../failures/errors.js";
import { currentCheckout } from "../session/checkout.js";
import { writeBundle } from "./write.js";

// An MCP server runs outside its coding agent's sandbox, so it must not be a way around it.

/** A bundle of files that really lie in the project, wherever their links lead. */
export async function collectFromProject(request: Omit<BundleRequest, "cwd">): Promise<Collected> {
  const { paths = [], base, diff = base !== undefined } = request;
  if (paths.length === 0 && !diff) throw new CliError("invalid_request", "Name files, or set diff.");
  const project = projectFor("share");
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
  return collectBundle({ ...request, cwd: "." }).catch((error: unknown) => {
    if (!(error instanceof ConstellationError) || !error.facts.paths?.length) throw error;
    const globs = JSON.stringify(error.facts.paths.map(globFor));
    throw new ConstellationError(error.code, `${error.message} To share the rest, add exclude=${globs}`);
  });
}

// What a coding tool or an editor obeys without asking, and so may run outside the sandbox.
const SETTINGS = /(?:^|\/)(?:\.(?:claude|codex|cursor|gemini|vscode|husky)(?:\/|$)|\.mcp\.json$)/i;

/** Applies the bundle's work, unless it reaches beyond the project or changes what decides which programs run. */
export async function applyToProject(
  client: ConstellationClient,
  bundle: Manifest,
  branch?: string,
): Promise<string[]> {
  const project = projectFor("apply");
  const checkout = (await findCheckout(project)) ?? project;
  if (!isWithin(project, checkout))
    throw new CliError("path_denied", `The git checkout here is all of ${checkout}, which is more than the project.`);
  const hooks = await askGit(checkout, "config", "--type=path", "core.hooksPath").catch(() => undefined);
  const isGitHook = (path: string): boolean =>
    hooks !== undefined &&
    `${path}/`.toLowerCase().startsWith(`${relative(checkout, resolve(checkout, hooks))}/`.toLowerCase());
  const guard = (paths: string[]): void => {
    const settings = paths.filter((path) => SETTINGS.test(path) || isGitHook(path));
    if (settings.length === 0) return;
    throw new CliError(
      "path_denied",
      `Nothing was applied: it changes ${settings.slice(0, 5).join(", ")}, which can make programs run. Ask your user to look at it and apply it.`,
    );
  };
  const applied = await applyBundle(client, bundle, { branch, guard, cwd: project });
  return [describeApplied(applied), ...applied.warnings];
}

function projectFor(verb: "share" | "apply"): string {
  const project = realpathSync.native(currentCheckout());
  if (!isWithin(project, realPlace(homedir()))) return project;
  throw new CliError("path_denied", `This runs in ${project}, which is no project. Use: constellation bundle ${verb}`);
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
