import type { ReactNode } from "react";
import { allPages } from "../../client/calls.js";
import { SLACK_TOKEN_LABEL } from "../../domain/slack/app.js";
import { useRead } from "../live/queries.js";
import { forgetDrafts } from "../messages/drafts.js";
import { FormDialog } from "../ui/dialog.js";
import { Loaded } from "../ui/states.js";
import { useSignedIn } from "./context.js";

export function SignOutDialog({ onClose }: { onClose(): void }): ReactNode {
  const { me, workspace } = useSignedIn();
  const tokens = useRead(["tokens"], (api) => allPages((page) => api.tokens(page)), { gcTime: 0 });

  const own = useRead(["sign-in"], (api) => api.ownSignIn());

  function leave(): void {
    forgetDrafts(me.id);
    // Loading the page anew leaves nothing of the workspace in memory.
    location.assign("/");
  }

  return (
    <FormDialog
      title={`Sign out of ${workspace.name}?`}
      action="Sign out"
      submit={(api) => api.signOut()}
      onDone={leave}
      onClose={onClose}
    >
      <Loaded query={tokens}>
        {(all) =>
          own.data?.account ? (
            <p>Your drafts here are erased. To come back, sign in with your company account.</p>
          ) : all.some(
              ({ participant, current, postOnly, label }) =>
                participant.id === me.id && !current && !postOnly && label !== SLACK_TOKEN_LABEL,
            ) ? (
            <p>
              Your drafts here are erased. To come back, run <code>constellation open</code>, or make a sign-in link
              under Members in another browser.
            </p>
          ) : (
            <p>
              <b>This browser is your only way in.</b> To come back, you will need a sign-in link from an admin, which
              takes you out of your private channels. To avoid that, first make one yourself under Members, and open it
              on another device.
            </p>
          )
        }
      </Loaded>
    </FormDialog>
  );
}
