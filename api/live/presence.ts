import type { Logger } from "pino";
import { newId } from "../../domain/ids.js";
import type { TokenHolder } from "../../operations/access/actor.js";
import type { Database } from "../../store/database/database.js";
import { checkConnected, PRESENCE_RENEWAL_MS, recordPresence } from "../../store/members/presence.js";
import type { Wakeups } from "./wakeups.js";

interface Session {
  participantId: string;
  /** For each, who wakes the participant beside its owner; null if anyone does. */
  connections: { wakerIds: string[] | null }[];
  newestPendingId?: number;
}

/** One workspace's live connections to this process, by token. */
interface Room {
  sessions: Map<string, Session>;
  unsaved: Set<string>;
  saving: Promise<void>;
}

/**
 * Keeps Postgres told of who is connected here. Writes are batched for each workspace, so an idle connection costs no
 * query. The renewal also catches what a lost notification would have said.
 */
export class Presence {
  private readonly processId = newId();
  private readonly rooms = new Map<string, Room>();
  private readonly renewal = setInterval(() => this.renew(), PRESENCE_RENEWAL_MS).unref();

  constructor(
    private readonly db: Database,
    private readonly wakeups: Wakeups,
    private readonly log: Logger,
  ) {}

  /** Resolves once the actor counts as online, with the function to call when the connection ends. */
  async connect({ workspaceId, tokenId, id }: TokenHolder, wakerIds: string[] | null = null): Promise<() => void> {
    const room: Room = this.rooms.get(workspaceId) ?? {
      sessions: new Map(),
      unsaved: new Set(),
      saving: Promise.resolve(),
    };
    this.rooms.set(workspaceId, room);
    const session = room.sessions.get(tokenId) ?? { participantId: id, connections: [] };
    room.sessions.set(tokenId, session);
    const connection = { wakerIds };
    const isOnlyOfItsKind = (): boolean =>
      !session.connections.some((other) => other !== connection && other.wakerIds?.join() === wakerIds?.join());
    session.connections.push(connection);
    if (isOnlyOfItsKind()) await this.save(workspaceId, room, [tokenId]);
    return () => {
      session.connections = session.connections.filter((other) => other !== connection);
      if (isOnlyOfItsKind()) void this.save(workspaceId, room, [tokenId]);
    };
  }

  /** Marks everyone here as offline. */
  async close(): Promise<void> {
    clearInterval(this.renewal);
    for (const [workspaceId, room] of this.rooms) {
      for (const session of room.sessions.values()) session.connections = [];
      await this.save(workspaceId, room, room.sessions.keys());
    }
  }

  /** One write at a time for each workspace, each of the state as it then is, so a reconnect cannot be overtaken. */
  private save(workspaceId: string, room: Room, tokenIds: Iterable<string>): Promise<void> {
    for (const tokenId of tokenIds) room.unsaved.add(tokenId);
    room.saving = room.saving
      .then(() => this.writeUnsaved(workspaceId, room))
      .catch((err) => this.log.warn({ err }, "Presence could not be recorded"));
    return room.saving;
  }

  private async writeUnsaved(workspaceId: string, { sessions, unsaved }: Room): Promise<void> {
    const tokenIds = [...unsaved];
    if (tokenIds.length === 0) return;
    unsaved.clear();
    const changed = [...new Set(tokenIds.flatMap((tokenId) => sessions.get(tokenId)?.participantId ?? []))];
    for (const tokenId of tokenIds) if (sessions.get(tokenId)?.connections.length === 0) sessions.delete(tokenId);
    const wakers = new Map<string, string[] | null>();
    for (const { participantId, connections } of sessions.values()) {
      for (const { wakerIds } of connections) {
        const soFar = wakers.get(participantId);
        wakers.set(participantId, soFar === null || wakerIds === null ? null : [...(soFar ?? []), ...wakerIds]);
      }
    }
    const online = changed.filter((id) => wakers.has(id)).map((id) => ({ id, wakerIds: wakers.get(id) }));
    const offlineIds = changed.filter((id) => !wakers.has(id));
    await this.db.transaction(workspaceId, (tx) =>
      recordPresence(tx, this.processId, { online, offlineIds, tokenIds }),
    );
  }

  private renew(): void {
    for (const [workspaceId, room] of this.rooms) {
      if (room.sessions.size === 0) continue;
      void this.save(workspaceId, room, room.sessions.keys());
      this.catchUp(workspaceId, room).catch((err) => this.log.warn({ err }, "Live connections could not be checked"));
    }
  }

  private async catchUp(workspaceId: string, { sessions }: Room): Promise<void> {
    const checks = await this.db.transaction(workspaceId, (tx) => checkConnected(tx, [...sessions.keys()]));
    for (const { tokenId, revoked, newestPendingId } of checks) {
      const session = sessions.get(tokenId);
      if (!session) continue;
      if (revoked) this.wakeups.onEvent({ revokedTokenIds: [tokenId] });
      if (newestPendingId > (session.newestPendingId ?? 0)) this.wakeups.onEvent({ inboxes: [session.participantId] });
      session.newestPendingId = newestPendingId;
    }
  }
}
