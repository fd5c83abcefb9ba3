import { posix } from "node:path";
import contentDisposition from "content-disposition";
import type { FastifyReply } from "fastify";
import { normalizeBundlePath } from "../../domain/paths.js";

/** Makes a browser save the answer, whatever is in it. */
export function describeAttachment(reply: FastifyReply, path: string): void {
  const name = posix.basename(normalizeBundlePath(path));
  // Clients disagree about bytes above ASCII in a header, so those go in `filename*` only.
  const disposition = contentDisposition(name, { fallback: name.replace(/[^ -~]/gu, "_") });
  reply
    .type("application/octet-stream")
    .header("content-disposition", disposition)
    .header("content-security-policy", "sandbox; default-src 'none'");
}
