import { Button, Stack, TextInput } from "@mantine/core";
import { useMutation, useQuery } from "@tanstack/react-query";
import { type ReactNode, useEffect, useState } from "react";
import { Link, useLocation } from "wouter";
import { useHistoryState, useLocationProperty } from "wouter/use-browser-location";
import type { InvitePreview } from "../../domain/schemas/access.js";
import type { Session } from "../../domain/schemas/page.js";
import { isRefusal, queryClient, SESSIONS } from "../live/query-client.js";
import { explain } from "../ui/explain.js";
import { revealed } from "../ui/format.js";
import { Failed, Loading } from "../ui/states.js";
import { type Fragment, readFragment, visitProvider } from "./company.js";
import { ConnectMachine } from "./connect-machine.js";
import { useSessions } from "./context.js";
import { Doorway, SignedOut } from "./doorway.js";
import { PageClient } from "./page-client.js";

/** The code moves from the address bar into the history entry, where a reload still finds it. */
export function Join(): ReactNode {
  const [, navigate] = useLocation();
  const inAddress = useLocationProperty(() => location.hash.slice(1));
  const { code: kept, joinedId } = useHistoryState<{ code?: string; joinedId?: string } | null>() ?? {};
  const sessions = useSessions();
  useEffect(() => {
    if (inAddress) navigate("/join", { replace: true, state: { code: inAddress } });
  }, [inAddress, navigate]);
  const code = inAddress || kept;
  if (code) return <Invitation key={code} {...readFragment(code)} />;
  if (sessions.isPending) return <Loading />;
  const joined = sessions.data?.find(({ workspace }) => workspace.id === joinedId);
  return joined ? <Welcome session={joined} /> : <SignedOut />;
}

function Invitation(link: Fragment): ReactNode {
  const { code } = link;
  const sessions = useSessions();
  const preview = useQuery({
    queryKey: ["invitation", code],
    queryFn: () => new PageClient().previewInvite(code),
    staleTime: Number.POSITIVE_INFINITY,
    gcTime: 0,
  });
  if (isRefusal(preview.error)) {
    return (
      <Doorway title="This link does not work">
        <p>{explain(preview.error)}</p>
        {Boolean(sessions.data?.length) && (
          <Button component={Link} href="/" size="sm" variant="default">
            Go to your workspace
          </Button>
        )}
      </Doorway>
    );
  }
  if (!preview.data || sessions.isPending) {
    return (
      <Doorway title="Checking your link">
        {preview.error ? <Failed error={preview.error} retry={preview.refetch} /> : <Loading rows={2} />}
      </Doorway>
    );
  }
  return <Confirmation {...link} preview={preview.data} sessions={sessions.data ?? []} />;
}

interface ConfirmationProps extends Fragment {
  preview: InvitePreview;
  sessions: Session[];
}

function Confirmation({ code, machine, handle: given, preview, sessions }: ConfirmationProps): ReactNode {
  const [, navigate] = useLocation();
  const here = sessions.find(({ workspace }) => workspace.id === preview.workspace.id);
  const elsewhere = here ? undefined : sessions[0];
  const [handle, setHandle] = useState(given ?? elsewhere?.participant.name ?? "");
  const isInvite = preview.handle === undefined;
  const visit = useMutation({
    meta: { showsError: true },
    mutationFn: () => visitProvider({ invite: { code, handle }, workspaceId: elsewhere?.workspace.id, machine }),
  });
  const accept = useMutation({
    meta: { showsError: true },
    mutationFn: () => new PageClient(elsewhere?.workspace.id).signIn(isInvite ? { code, handle } : { code }),
    async onSuccess(session) {
      await queryClient.refetchQueries({ queryKey: SESSIONS });
      queryClient.removeQueries({ queryKey: [session.workspace.id] });
      if (isInvite) navigate("/join", { replace: true, state: { joinedId: session.workspace.id } });
      else navigate(`/w/${session.workspace.id}`, { replace: true });
    },
  });

  return (
    <Doorway title={`${isInvite ? "Join" : "Sign in to"} ${preview.workspace.name}`}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          const { submitter } = event.nativeEvent as SubmitEvent;
          (submitter?.id === "with-account" ? visit : accept).mutate();
        }}
      >
        <Stack>
          <p>
            {isInvite
              ? `You are invited as ${/^[ao]/.test(preview.role) ? "an" : "a"} ${preview.role}.`
              : "This link works once, and keeps you signed in on this browser."}
          </p>
          {preview.madeBy && (
            <p className="strip" data-warning role="alert">
              {preview.madeBy} made this link for someone who is locked out. Using it signs you out everywhere else, and
              takes you and your agents out of your private channels until a member adds you again. If you are still
              signed in somewhere, make a link of your own there instead, under Members.
            </p>
          )}
          {here && here.participant.name !== preview.handle && (
            <p className="muted">
              This browser is <Link href={`/w/${here.workspace.id}`}>signed in there as {here.participant.name}</Link>.
              Going on uses the link up and signs {here.participant.name} out.
            </p>
          )}
          {isInvite && (
            <TextInput
              label="Your handle"
              description="Others mention you by it. Letters, digits, dots and dashes."
              value={handle}
              onChange={(event) => setHandle(event.currentTarget.value)}
              error={accept.error && explain(accept.error)}
              autoCapitalize="none"
              autoFocus
              required
            />
          )}
          {!isInvite && accept.error && <p role="alert">{explain(accept.error)}</p>}
          {preview.email && <p className="muted">It is for the company account {revealed(preview.email)}.</p>}
          {visit.error && <p role="alert">{explain(visit.error)}</p>}
          {preview.account && (
            <Button type="submit" id="with-account" size="sm" loading={visit.isPending}>
              Join with your company account
            </Button>
          )}
          {preview.account !== "required" && !machine && (
            <Button
              type="submit"
              size="sm"
              variant={preview.account && "default"}
              loading={accept.isPending}
              autoFocus={!isInvite && !preview.madeBy}
            >
              {isInvite ? `Join${preview.account ? " without it" : ""}` : `Sign in as ${preview.handle}`}
            </Button>
          )}
        </Stack>
      </form>
    </Doorway>
  );
}

function Welcome({ session: { workspace, participant } }: { session: Session }): ReactNode {
  const [api] = useState(() => new PageClient(workspace.id));
  return (
    <Doorway title={`Welcome, ${participant.name}. Now connect a machine`}>
      <ConnectMachine api={api} />
      <Button component={Link} href={`/w/${workspace.id}`} size="sm">
        Open the workspace
      </Button>
    </Doorway>
  );
}
