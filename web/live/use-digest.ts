import type { UseQueryResult } from "@tanstack/react-query";
import { useEffect, useState } from "react";
import { isWaiting } from "../../domain/needs.js";
import type { FullNeed } from "../../domain/schemas/digest.js";
import type { Entry } from "../../domain/schemas/inbox.js";
import type { Job } from "../../domain/schemas/jobs.js";
import { useSignedIn } from "../session/context.js";
import { useRead } from "./queries.js";

export interface Needs {
  needs: FullNeed[];
  /** Those that have not ended, or ended within a day. */
  jobs: Job[];
  /** Urgent messages and mentions. */
  unread: Entry[];
  /** How many wait for the reader, as the command line's digest counts them. */
  waiting: number;
  /** How many others there are, which are only to be read. */
  toRead: number;
}

// A hidden tab holds no connection, but keeps the count in its title near the truth.
const IN_BACKGROUND = { refetchInterval: 60_000, refetchIntervalInBackground: true };
const VISIT_GAP_MS = 30 * 60_000;
const DAY_MS = 86_400_000;

/** Every view shows the count, so this leaves out what happened, which costs more to sum up. */
export function useNeeds(): UseQueryResult<Needs> {
  return useRead(
    ["needs"],
    async (api) => {
      const {
        needsYou: needs,
        unread = [],
        jobs,
      } = await api.digest({ since: "1s", jobsSince: "24h", detail: "full" });
      const waiting = needs.filter(isWaiting).length;
      return { needs, jobs, unread, waiting, toRead: needs.length + unread.length - waiting };
    },
    IN_BACKGROUND,
  );
}

/** When this browser last showed the digest before the present visit, which lasts until half an hour's absence. */
export function useLastLook(): string {
  const key = `constellation.looked ${useSignedIn().me.id}`;
  const [since, setSince] = useState(() => look(key));
  useEffect(() => {
    const again = (): void => void (document.visibilityState === "visible" && setSince(look(key)));
    const timer = setInterval(again, 60_000);
    document.addEventListener("visibilitychange", again);
    return () => {
      clearInterval(timer);
      document.removeEventListener("visibilitychange", again);
    };
  }, [key]);
  return new Date(since).toISOString();
}

function look(key: string): number {
  const now = Date.now();
  const [before, last] = (localStorage.getItem(key) ?? "").split(" ").map(Number);
  const since = !before || !last ? now - DAY_MS : now - last > VISIT_GAP_MS ? last : before;
  if (document.visibilityState === "visible") localStorage.setItem(key, `${since} ${now}`);
  return since;
}
