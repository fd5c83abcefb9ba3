import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useEffect, useMemo } from "react";
import { Redirect, Route, Switch } from "wouter";
import { ranksAtLeast } from "../../domain/roles.js";
import type { Marks, Session } from "../../domain/schemas/page.js";
import { queryClient } from "../live/query-client.js";
import { CompanySignIn } from "../session/company-sign-in.js";
import { SignedInContext, useSessions } from "../session/context.js";
import { Doorway, SignedOut } from "../session/doorway.js";
import { Join } from "../session/join.js";
import { PageClient } from "../session/page-client.js";
import { Failed, Loading } from "../ui/states.js";
import { Shell } from "./shell.js";

const LAST_WORKSPACE = "constellation.workspace";

export function App(): ReactNode {
  return (
    <Switch>
      <Route path="/join" component={Join} />
      <Route path="/sign-in" component={CompanySignIn} />
      <Route path="/w/:id" nest>
        {({ id }) => <Entrance workspaceId={id} />}
      </Route>
      <Entrance />
    </Switch>
  );
}

function Entrance({ workspaceId }: { workspaceId?: string }): ReactNode {
  const { data: sessions, error, refetch } = useSessions();
  // Nothing is read before these marks are, so no change can fall between a read and the events that follow it.
  const start = useQuery({
    queryKey: ["start", workspaceId],
    queryFn: () => new PageClient(workspaceId).pulse({}),
    enabled: workspaceId !== undefined,
    staleTime: Number.POSITIVE_INFINITY,
    gcTime: 0,
  });
  if (!sessions) return <Waiting error={error} retry={refetch} />;
  const wanted = workspaceId ?? localStorage.getItem(LAST_WORKSPACE);
  const session = sessions.find(({ workspace }) => workspace.id === wanted);
  if (workspaceId && session) {
    if (!start.data) return <Waiting error={start.error} retry={start.refetch} />;
    return <SignedInTo key={session.participant.id} {...session} start={start.data.marks} />;
  }
  const fallback = session ?? sessions[0];
  if (!workspaceId && fallback) return <Redirect to={`/w/${fallback.workspace.id}`} replace />;
  return <SignedOut hasOthers={sessions.length > 0} />;
}

function Waiting({ error, retry }: { error: Error | null; retry(): unknown }): ReactNode {
  if (!error) return <Loading />;
  return (
    <Doorway title="The server is away">
      <Failed error={error} retry={retry} />
    </Doorway>
  );
}

function SignedInTo({ workspace, participant: me, start }: Session & { start: Marks }): ReactNode {
  const api = useMemo(() => new PageClient(workspace.id), [workspace.id]);
  const signedIn = useMemo(
    () => ({ api, workspace, me, isAdmin: ranksAtLeast(me.role, "admin") }),
    [api, workspace, me],
  );
  useEffect(() => localStorage.setItem(LAST_WORKSPACE, workspace.id), [workspace.id]);
  // Events keep only the open workspace current.
  useEffect(() => () => queryClient.removeQueries({ queryKey: [workspace.id] }), [workspace.id]);
  return (
    <SignedInContext value={signedIn}>
      <Shell start={start} />
    </SignedInContext>
  );
}
