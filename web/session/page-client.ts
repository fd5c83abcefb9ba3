import { ConstellationClient } from "../../client/client.js";
import { type ClientOptions, Requester } from "../../client/requester.js";
import { PAGE_KEY_HEADER, WORKSPACE_HEADER } from "../../domain/page-headers.js";
import type { InviteAcceptance } from "../../domain/schemas/access.js";
import type { ProviderReturn, ProviderVisit } from "../../domain/schemas/accounts.js";
import type { Marks, Pulse, Session, Unread } from "../../domain/schemas/page.js";

const PAGE_KEY = "constellation.page-key";

/** The API as this browser's person in one workspace, with the calls that only the page makes. */
export class PageClient extends ConstellationClient {
  private readonly requester: Requester;

  constructor(workspaceId?: string) {
    const options: ClientOptions = {
      url: location.origin,
      headers: { [PAGE_KEY_HEADER]: pageKey(), ...(workspaceId && { [WORKSPACE_HEADER]: workspaceId }) },
    };
    super(options);
    this.requester = new Requester(options);
  }

  sessions(): Promise<Session[]> {
    return this.requester.json({ method: "GET", path: "/sessions" });
  }
  signIn(body: InviteAcceptance): Promise<Session> {
    return this.requester.json({ method: "POST", path: "/sessions", body });
  }
  provider(): Promise<{ issuer: string | null }> {
    return this.requester.json({ method: "GET", path: "/sessions/provider" });
  }
  visitProvider(anew: boolean): Promise<ProviderVisit> {
    return this.requester.json({ method: "POST", path: "/sessions/provider/visit", body: { anew } });
  }
  returnFromProvider(body: ProviderReturn): Promise<Session[]> {
    // The server may wait for the provider several times.
    return this.requester.json({ method: "POST", path: "/sessions/provider/return", body, waitSeconds: 20 });
  }
  signOut(): Promise<void> {
    return this.requester.json({ method: "DELETE", path: "/sessions/current" });
  }
  unread(channel: string, query: { first: number; last: number; thread?: string }): Promise<Unread> {
    return this.requester.json({ method: "GET", path: `/channels/${encodeURIComponent(channel)}/unread`, query });
  }
  pulse(query: Partial<Marks> & { channel?: string; wait?: number }, signal?: AbortSignal): Promise<Pulse> {
    return this.requester.json({ method: "GET", path: "/pulse", query, waitSeconds: query.wait, signal });
  }
  rest(failures: number, signal: AbortSignal): Promise<void> {
    return this.requester.backOff(failures, signal);
  }
}

export function randomKey(): string {
  return [...crypto.getRandomValues(new Uint32Array(8))].map((part) => part.toString(16).padStart(8, "0")).join("");
}

function pageKey(): string {
  const key = localStorage.getItem(PAGE_KEY) ?? randomKey();
  localStorage.setItem(PAGE_KEY, key);
  return key;
}
