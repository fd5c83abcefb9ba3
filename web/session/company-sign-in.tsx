import { Anchor, Button, NativeSelect, Stack, TextInput } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useEffect, useState } from "react";
import { Link, Redirect, useLocation } from "wouter";
import { useHistoryState, useLocationProperty } from "wouter/use-browser-location";
import { queryClient, SESSIONS } from "../live/query-client.js";
import { explain } from "../ui/explain.js";
import { Loading } from "../ui/states.js";
import { CompanyButton, type Errand, takeErrand } from "./company.js";
import { useSessions } from "./context.js";
import { Doorway } from "./doorway.js";
import { PageClient } from "./page-client.js";

interface ToConfirm {
  machine: string;
  workspaceIds: string[];
}

/** Where `constellation login` sends a person, and where the provider sends them back. */
export function CompanySignIn(): ReactNode {
  const answer = useLocationProperty(() => location.search);
  const machine = useLocationProperty(() => location.hash.slice(1));
  const toConfirm = useHistoryState<ToConfirm | null>();
  if (answer) return <Return answer={answer} />;
  if (toConfirm?.machine) return <ConfirmMachine {...toConfirm} />;
  if (!machine) return <Redirect to="/" replace />;
  // Also in a browser that is signed in, so that the machine's sign-in gets its whole time.
  return (
    <Doorway title="Sign a machine in">
      <p>
        Go on only if you have just run <code>constellation login</code> yourself.
      </p>
      <CompanyButton errand={{ machine }}>Sign in with your company account</CompanyButton>
    </Doorway>
  );
}

function Return({ answer }: { answer: string }): ReactNode {
  const [, navigate] = useLocation();
  const [left] = useState(takeErrand);
  const { mutate, error } = useMutation({
    meta: { showsError: true },
    async mutationFn({ errand, secret }: { errand: Errand; secret: string }) {
      const { invite, link, workspaceId, machine, next = "/" } = errand;
      const sessions = await new PageClient(workspaceId).returnFromProvider({ secret, answer, invite, link });
      const workspaceIds = sessions.map(({ workspace }) => workspace.id);
      await queryClient.invalidateQueries({ queryKey: SESSIONS });
      if (machine) navigate("/sign-in", { replace: true, state: { machine, workspaceIds } });
      else if (invite) navigate("/join", { replace: true, state: { joinedId: workspaceIds[0] } });
      else navigate(next, { replace: true });
    },
  });
  useEffect(() => {
    if (left) mutate(left);
  }, [left, mutate]);

  if (left && !error) {
    return (
      <Doorway title="Signing you in">
        <Loading rows={2} />
      </Doorway>
    );
  }
  const errand = left?.errand ?? {};
  const { invite, machine = "", next = "/" } = errand;
  const back = invite ? `/join#${invite.code}&${new URLSearchParams({ machine, handle: invite.handle ?? "" })}` : next;
  return (
    <Doorway title="That did not work">
      <p role="alert">{error ? explain(error) : "This tab has no sign-in under way, so the answer was not used."}</p>
      <CompanyButton errand={errand} anew>
        Try again
      </CompanyButton>
      <Anchor href={back} size="sm">
        {invite ? "Back to the invite" : "Go back"}
      </Anchor>
    </Doorway>
  );
}

function ConfirmMachine({ machine: request, workspaceIds }: ToConfirm): ReactNode {
  const { data: all, isPending } = useSessions();
  const sessions = all?.filter(({ workspace }) => workspaceIds.includes(workspace.id)) ?? [];
  const [chosenId, choose] = useState(workspaceIds[0]);
  const [confirmation, setConfirmation] = useState("");
  const confirm = useMutation({
    meta: { showsError: true },
    mutationFn: () => new PageClient(chosenId).confirmLogin({ request, confirmation }),
  });
  const chosen = sessions.find(({ workspace }) => workspace.id === chosenId);
  if (isPending) return <Loading />;
  if (!chosen) return <Redirect to={`/sign-in#${request}`} replace />;
  if (confirm.isSuccess) {
    return (
      <Doorway title="Go back to your terminal">
        <p>It is being signed in as {chosen.participant.name}.</p>
        <Button component={Link} href={`/w/${chosenId}`} size="sm" variant="default">
          Open the workspace
        </Button>
      </Doorway>
    );
  }
  return (
    <Doorway title="Confirm your machine">
      <form
        onSubmit={(event) => {
          event.preventDefault();
          confirm.mutate();
        }}
      >
        <Stack>
          <p>
            The machine that shows this code will act as {chosen.participant.name} in {chosen.workspace.name}. Never
            type a code that someone else gave you.
          </p>
          {sessions.length > 1 && (
            <NativeSelect
              label="Workspace"
              data={sessions.map(({ workspace }) => ({ value: workspace.id, label: workspace.name }))}
              value={chosenId}
              onChange={(event) => choose(event.currentTarget.value)}
            />
          )}
          <TextInput
            label="The code in your terminal"
            value={confirmation}
            onChange={(event) => setConfirmation(event.currentTarget.value)}
            error={confirm.error && explain(confirm.error)}
            autoCapitalize="characters"
            autoComplete="off"
            autoFocus
            required
          />
          <Button type="submit" size="sm" loading={confirm.isPending}>
            Confirm
          </Button>
        </Stack>
      </form>
    </Doorway>
  );
}
