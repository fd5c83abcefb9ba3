import { useDocumentVisibility } from "@mantine/hooks";
import { useEffect, useState } from "react";
import type { Pulse } from "../../domain/schemas/page.js";
import { type SignedIn, useSignedIn } from "../session/context.js";
import { isRefusal, noticeSignOut, queryClient } from "./query-client.js";

// Below the idle limit of common proxies.
const WAIT_SECONDS = 25;

/**
 * Keeps what is on screen current, and says whether the server can be reached. It holds one connection, and none in a
 * hidden tab: a browser allows six to a host, and what nobody sees has not reached anybody.
 */
export function usePulse(channel: string | undefined): boolean {
  const { api, workspace } = useSignedIn();
  const visible = useDocumentVisibility() === "visible";
  const [connected, setConnected] = useState(true);
  useEffect(() => {
    if (!visible) return;
    const leaving = new AbortController();
    void follow(api, workspace.id, channel, leaving.signal, setConnected);
    return () => leaving.abort();
  }, [api, workspace.id, channel, visible]);
  return connected;
}

async function follow(
  api: SignedIn["api"],
  workspaceId: string,
  channel: string | undefined,
  signal: AbortSignal,
  setConnected: (connected: boolean) => void,
): Promise<void> {
  let last: Pulse | undefined;
  for (let failures = 0; !signal.aborted; await api.rest(failures, signal)) {
    try {
      const wait = failures > 0 ? 0 : WAIT_SECONDS;
      last = await api.pulse({ channel, entry: last?.entry, seq: last?.seq, wait }, signal);
      setConnected(true);
      await refresh(failures > 0 ? [workspaceId] : [workspaceId, "live"]);
      failures = 0;
      if (last.unconfirmed.length > 0 && !signal.aborted) await api.confirm(last.unconfirmed);
    } catch (error) {
      if (signal.aborted) return;
      noticeSignOut(error);
      setConnected(isRefusal(error));
      // The channel may have been closed to the reader, which the list of channels then shows.
      if (isRefusal(error) && error.code === "not_found") await refresh([workspaceId, "live"]);
      failures++;
    }
  }
}

/** A read already under way may have started before the change, so it is awaited and made again. */
async function refresh(queryKey: string[]): Promise<void> {
  await queryClient.refetchQueries({ queryKey, fetchStatus: "fetching" }, { cancelRefetch: false });
  await queryClient.invalidateQueries({ queryKey });
}
