import type { Logger } from "pino";
import { newId } from "../../domain/ids.js";
import type { TokenHolder } from "../../operations/access/actor.js";
import type { Database } from "../../store/database/database.js";
import { checkConnected, PRESENCE_RENEWAL_MS, recordPresence } from "../../store/members/presence.js";
import type { Wakeups } from "./wakeups.js";

interface Session {
  participantId: string;
  connections: number;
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
  async connect({ workspaceId, tokenId, id }: TokenHolder): Promise<() => void> {
    const room = this.rooms.get(workspaceId) ?? { sessions: new Map(), unsaved: new Set(), saving: Promise.resolve() };
    this.rooms.set(workspaceId, room);
    const session = room.sessions.get(tokenId) ?? { participantId: id, connections: 0 };
    room.sessions.set(tokenId, session);
    if (session.connections++ === 0) await this.save(workspaceId, room, [tokenId]);
    return () => {
      if (--session.connections === 0) void this.save(workspaceId, room, [tokenId]);
    };
  }

  /** Marks everyone here as offline. */
  async close(): Promise<void> {
    clearInterval(this.renewal);
    for (const [workspaceId, room] of this.rooms) {
      for (const session of room.sessions.values()) session.connections = 0;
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
    for (const tokenId of tokenIds) if (sessions.get(tokenId)?.connections === 0) sessions.delete(tokenId);
    const online = new Set([...sessions.values()].map(({ participantId }) => participantId));
    const onlineIds = changed.filter((id) => online.has(id));
    const offlineIds = changed.filter((id) => !online.has(id));
    await this.db.transaction(workspaceId, (tx) =>
      recordPresence(tx, this.processId, { onlineIds, offlineIds, tokenIds }),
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
