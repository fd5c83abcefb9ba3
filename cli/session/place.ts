import { hostname } from "node:os";
import { basename } from "node:path";
import { machineLabel } from "../../home/credentials.js";

/**
 * What tells the server which agent is meant: this machine's, or one folder's. Others see the label, so it holds the
 * folder's own name and only a digest of the path to it.
 */
export async function placeOf(folder: string | undefined): Promise<{ machine: string; host?: string }> {
  const label = await machineLabel();
  if (folder === undefined) return { machine: label, host: hostname() || undefined };
  const { createHash } = await import("node:crypto");
  const { slug } = await import("../../domain/names.js");
  const digest = createHash("sha256").update(`${label}:${folder}`).digest("hex").slice(0, 8);
  const host = slug(basename(folder)) || "checkout";
  return { machine: `${label}/${host}-${digest}`, host };
}
