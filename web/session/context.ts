import { type UseQueryResult, useQuery } from "@tanstack/react-query";
import { createContext, useContext } from "react";
import type { Session } from "../../domain/schemas/page.js";
import type { Participant } from "../../domain/schemas/participants.js";
import type { Workspace } from "../../domain/schemas/workspaces.js";
import { SESSIONS } from "../live/query-client.js";
import { PageClient } from "./page-client.js";

export interface SignedIn {
  api: PageClient;
  workspace: Workspace;
  me: Participant;
  isAdmin: boolean;
}

export const SignedInContext = createContext<SignedIn | undefined>(undefined);

export function useSignedIn(): SignedIn {
  const signedIn = useContext(SignedInContext);
  if (!signedIn) throw new Error("This view belongs inside a workspace.");
  return signedIn;
}

export function useSessions(): UseQueryResult<Session[]> {
  return useQuery({ queryKey: SESSIONS, queryFn: () => new PageClient().sessions() });
}

/** Whether the person may change an agent, or retract what a participant wrote. */
export function mayManage({ me, isAdmin }: SignedIn, other: Participant): boolean {
  return isAdmin || other.id === me.id || other.owner === me.name;
}
