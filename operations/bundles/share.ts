import type { PreparedBundle, PreparedFile } from "../../domain/bundles.js";
import { ConstellationError } from "../../domain/errors.js";
import { newId } from "../../domain/ids.js";
import type { Manifest } from "../../domain/schemas/bundles.js";
import type { Redaction } from "../../domain/schemas/common.js";
import type { Receipt } from "../../domain/schemas/messages.js";
import { deleteBundle, insertBundle, readManifest } from "../../store/bundles/bundles.js";
import type { Outgoing } from "../messages/send.js";
import { RecordedRefusal, type Scope } from "../operation.js";

/**
 * Stores a bundle and has `send` publish it as a message. A refusal or a repeat leaves no bundle behind, and a repeat
 * gives the first manifest.
 */
export async function share<Sent extends Receipt>(
  { tx }: Scope,
  prepared: PreparedBundle,
  send: (outgoing: Outgoing) => Promise<Sent>,
): Promise<Sent & { bundle: Manifest }> {
  const { text, mentions, digest } = prepared;
  const id = newId();
  // First, so that nothing is locked while megabytes are written.
  await insertBundle(tx, id, prepared);
  // The audit trail outlives a retraction, so it gets a file's place in the manifest and not its name.
  const redactions = listRedactions(prepared, (_, index) => `file ${index + 1}`);
  const receipt = await send({ text, mentions, redactions, bundle: { id, digest } }).catch(async (error) => {
    if (error instanceof RecordedRefusal) await deleteBundle(tx, id);
    throw error;
  });
  if (receipt.message.id !== id) await deleteBundle(tx, id);

  const bundle = await readManifest(tx, receipt.message.id);
  if (bundle) return { ...receipt, redactions: listRedactions(prepared, ({ path }) => path), bundle };
  throw new ConstellationError(
    "idempotency_mismatch",
    "What was sent with this Idempotency-Key has since been retracted. Use a new key to share it again.",
  );
}

export function listRedactions(
  bundle: PreparedBundle,
  name: (file: PreparedFile, index: number) => string,
): Redaction[] {
  const inFiles = bundle.files.flatMap((file, index) =>
    file.found.map((finding) => ({ ...finding, where: name(file, index) })),
  );
  return [...bundle.redactions, ...inFiles];
}
