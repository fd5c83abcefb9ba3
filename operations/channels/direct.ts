import { ConstellationError } from "../../domain/errors.js";
import { newId } from "../../domain/ids.js";
import { vouchRedacted } from "../../domain/ingest.js";
import { LIMITS } from "../../domain/limits.js";
import { type ChannelRow, findDirect, insertChannel } from "../../store/channels/channels.js";
import { accessParticipant } from "../access/lookup.js";
import type { Scope } from "../operation.js";

/** The conversation of the actor and these participants. Its first message lets them in. */
export async function directWith(scope: Scope, references: string[]): Promise<ChannelRow> {
  const { tx, actor } = scope;
  const ids = new Set([actor.id]);
  for (const reference of references) ids.add((await accessParticipant(scope, reference)).id);
  if (ids.size < 2) throw new ConstellationError("invalid_request", "A direct message needs someone besides yourself.");
  if (ids.size > LIMITS.directParticipants) {
    throw new ConstellationError(
      "invalid_request",
      `A direct conversation has at most ${LIMITS.directParticipants} participants, you included. Create a private channel.`,
    );
  }
  const directIds = [...ids].sort();
  const id = newId();
  // No channel can be given a name with a colon.
  const fields = { id, name: vouchRedacted(`dm:${id}`), kind: "direct", directIds, createdBy: null } as const;
  return (await insertChannel(tx, fields)) ?? (await findDirect(tx, directIds));
}
