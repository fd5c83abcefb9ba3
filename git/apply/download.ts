import { createHash } from "node:crypto";
import type { ConstellationClient } from "../../client/client.js";
import { LocalError } from "../../domain/local-error.js";
import { normalizeBundlePath } from "../../domain/paths.js";
import type { Manifest } from "../../domain/schemas/bundles.js";

export type ListedFile = Manifest["files"][number];
export type DownloadedFile = ListedFile & { content: Uint8Array };

export interface DownloadOptions {
  /** Files or folders of the bundle. All of it by default. */
  paths?: string[];
  onProgress?: (doneBytes: number, totalBytes: number) => void;
}

export function selectFiles({ files }: Manifest, paths: string[] = []): ListedFile[] {
  if (paths.length === 0) return files;
  const covers = (typed: string, { path }: ListedFile): boolean => {
    const wanted = normalizeBundlePath(typed).normalize();
    return wanted === "" || `${path.normalize()}/`.startsWith(`${wanted}/`);
  };
  const missing = paths.filter((typed) => !files.some((file) => covers(typed, file)));
  if (missing.length > 0) {
    const names = missing.map((path) => JSON.stringify(path)).join(", ");
    throw new LocalError("not_found", `The bundle has no ${names}. Its manifest lists the paths.`);
  }
  return files.filter((file) => paths.some((typed) => covers(typed, file)));
}

export function totalBytes(files: ListedFile[]): number {
  return files.reduce((sum, { bytes }) => sum + bytes, 0);
}

/** The files' contents, each checked against its digest in the manifest. */
export async function downloadFiles(
  client: ConstellationClient,
  manifest: Manifest,
  { paths, onProgress }: DownloadOptions = {},
): Promise<DownloadedFile[]> {
  const wanted = selectFiles(manifest, paths);
  const total = totalBytes(wanted);
  const files: DownloadedFile[] = [];
  for (const file of wanted) {
    const before = totalBytes(files);
    const content = await client.bundleFile(manifest.id, file.path, {
      onProgress: (done) => onProgress?.(before + done, total),
    });
    if (createHash("sha256").update(content).digest("hex") !== file.sha256) {
      throw new LocalError(
        "digest_mismatch",
        `${JSON.stringify(file.path)} arrived damaged: its digest is not the manifest's. Nothing was kept; try again.`,
      );
    }
    files.push({ ...file, content });
  }
  return files;
}
