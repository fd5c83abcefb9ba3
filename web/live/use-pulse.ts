import { useDocumentVisibility } from "@mantine/hooks";
import { useEffect, useRef, useState } from "react";
import type { Marks } from "../../domain/schemas/page.js";
import { useSignedIn } from "../session/context.js";
import { applyPulse } from "./apply-pulse.js";
import { refresh, refreshLists } from "./cache.js";
import { isRefusal, noticeSignOut } from "./query-client.js";

// Below the idle limit of common proxies.
const WAIT_SECONDS = 25;

/**
 * Keeps what is on screen current from the marks `start` on, and says whether the server can be reached. It holds one
 * connection, and none in a hidden tab: a browser allows six to a host, and what nobody sees has not reached anybody.
 */
export function usePulse(start: Marks, channel: string | undefined): boolean {
  const { api, workspace } = useSignedIn();
  const visible = useDocumentVisibility() === "visible";
  const [connected, setConnected] = useState(true);
  const reached = useRef(start);

  useEffect(() => {
    if (!visible) return;
    const leaving = new AbortController();
    const { signal } = leaving;

    async function follow(): Promise<void> {
      let seq: number | undefined;
      for (let failures = 0; !signal.aborted; await api.rest(failures, signal)) {
        try {
          const was = { ...reached.current, seq };
          const wait = failures > 0 || (channel && seq === undefined) ? 0 : WAIT_SECONDS;
          const pulse = await api.pulse({ ...was, channel, wait }, signal);
          reached.current = pulse.marks;
          seq = pulse.marks.seq;
          applyPulse(workspace.id, channel, was, pulse);
          setConnected(true);
          if (failures > 0) refreshLists(workspace.id);
          failures = 0;
          // A lost confirmation only lets the ladder go on to its next rung.
          if (pulse.unconfirmed.length > 0) api.confirm(pulse.unconfirmed).catch(() => undefined);
        } catch (error) {
          if (signal.aborted) return;
          noticeSignOut(error);
          setConnected(isRefusal(error));
          // The channel has been closed to the reader.
          if (isRefusal(error) && error.code === "not_found") refresh([workspace.id]);
          failures++;
        }
      }
    }

    void follow();
    return () => leaving.abort();
  }, [api, workspace.id, channel, visible]);
  return connected;
}
