import { type Actor, type Principal, requirePerson } from "../../domain/actor.js";
import { ConstellationError } from "../../domain/errors.js";
import { newId } from "../../domain/ids.js";
import { ingestChannelName, ingestHandle, type Redacted } from "../../domain/ingest.js";
import { EVERYONE } from "../../domain/names.js";
import type { Role } from "../../domain/roles.js";
import type { ChannelRow } from "../../store/channels/channels.js";
import type { Tx } from "../../store/database/queries.js";
import { findPerson, insertParticipant, isNameTaken } from "../../store/members/participants.js";
import { accessChannel } from "../access/lookup.js";
import { joinChannels } from "../channels/membership.js";

// Everything here expects the roster's lock.

export const FIRST_CHANNEL = ingestChannelName("general");

interface Arrival {
  /** The same person in another workspace. */
  known?: Actor;
  channels?: ChannelRow[];
}

/** Everyone but a guest starts in the first channel. */
export async function addPerson(
  tx: Tx,
  handle: string,
  role: Role,
  { known, channels = [] }: Arrival,
): Promise<Principal> {
  if (known) requirePerson(known, "join a workspace");
  if (known?.postOnlyIds)
    throw new ConstellationError("forbidden", "This token can only post. Use another one, or none.");
  const personId = known?.personId ?? newId();
  const already = await findPerson(tx, personId);
  if (already) {
    throw new ConstellationError(
      "name_taken",
      `You are already in this workspace, as ${already.name}. To sign in on another machine, use "constellation link".`,
    );
  }
  const name = await freeName(tx, handle);
  const person = await insertParticipant(tx, { id: newId(), kind: "person", name, role, personId });
  const actor = { ...person, workspaceId: tx.workspaceId };
  const first = role === "guest" ? [] : [await accessChannel({ tx, actor }, FIRST_CHANNEL)];
  await joinChannels(tx, person, person, [...first, ...channels]);
  return person;
}

/** The name as it is stored. `holder` may keep the one they have. */
export async function freeName(tx: Tx, typed: string, holder?: Principal): Promise<Redacted> {
  const name = ingestHandle(typed);
  if (name === EVERYONE) {
    throw new ConstellationError("name_taken", `@${EVERYONE} mentions a channel's members. Choose another name.`);
  }
  if (name === holder?.name || !(await isNameTaken(tx, name))) return name;
  throw new ConstellationError(
    "name_taken",
    `Someone in this workspace is already called "${name}". Choose another name.`,
  );
}
