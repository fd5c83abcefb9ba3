import { createHmac } from "node:crypto";
import { allPages } from "../../client/calls.js";
import type { ConstellationClient } from "../../client/client.js";
import { ConstellationError } from "../../domain/errors.js";
import type { Workspace } from "../../domain/schemas/workspaces.js";
import { readCredentials } from "../../home/credentials.js";
import { operatorAccess, requireFreeToStartAnew } from "../session/operator.js";
import { connect } from "../session/session.js";

const TITLE = "Scripted demo";

/**
 * The server's demo workspaces. Each one's name ends in a signature of its id by the operator token, so no other
 * workspace passes for one, even under a copied name, and renaming a demo keeps it.
 */
export class DemoWorkspaces {
  private readonly access = operatorAccess("runs the demo");
  private readonly operator = connect(this.access.url, this.access.token);

  /** Its owner is a new person, so the owner's token and links open nothing else. */
  async create(): Promise<{ workspace: Workspace; owner: ConstellationClient }> {
    await requireFreeToStartAnew(this.access.url);
    const { workspace, token } = await this.operator.createWorkspace({ name: TITLE, owner: { handle: "you" } });
    const owner = connect(this.access.url, token);
    try {
      return { workspace: await owner.updateWorkspace({ name: this.nameFor(workspace.id) }), owner };
    } catch (error) {
      await this.erase(workspace.id);
      throw error;
    }
  }

  /** Spares one that this machine has logged in to, since that is no longer throw-away. */
  async eraseAll(): Promise<{ erased: string[]; kept: string[] }> {
    const inUse = new Set(readCredentials().signIns.map(({ workspace }) => workspace.id));
    const all = await allPages((page) => this.operator.workspaces(page));
    const demos = all.filter(({ id, name }) => name === this.nameFor(id)).map(({ id }) => id);
    const erased = demos.filter((id) => !inUse.has(id));
    for (const id of erased) await this.erase(id);
    return { erased, kept: demos.filter((id) => inUse.has(id)) };
  }

  private async erase(id: string): Promise<void> {
    await this.operator.deleteWorkspace(id).catch((error) => {
      // Another run got there first.
      if (!(error instanceof ConstellationError) || error.code !== "not_found") throw error;
    });
  }

  private nameFor(id: string): string {
    return `${TITLE} ${createHmac("sha256", this.access.token).update(`demo:${id}`).digest("hex").slice(0, 12)}`;
  }
}
