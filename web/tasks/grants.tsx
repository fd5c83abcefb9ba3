import { Button, Progress } from "@mantine/core";
import type { ReactNode } from "react";
import { allPages } from "../../client/calls.js";
import type { Grant } from "../../domain/schemas/grants.js";
import { useChange, useRead } from "../live/queries.js";
import { mayManage, useSignedIn } from "../session/context.js";
import { Section } from "../shell/page.js";
import { counted, Time } from "../ui/format.js";
import { usePlaceNames } from "../ui/place.js";
import { Name } from "../ui/who.js";

export function Grants({ channel }: { channel?: string }): ReactNode {
  // A grant also ends by the clock.
  const { data = [] } = useRead(["grants"], (api) => allPages((page) => api.grants(page)), { refetchInterval: 60_000 });
  const grants = data.filter((grant) => !channel || grant.channel === channel);
  if (grants.length === 0) return null;
  return (
    <Section title="Grants">
      <div className="card rows">
        {grants.map((grant) => (
          <GrantRow key={grant.id} {...grant} />
        ))}
      </div>
    </Section>
  );
}

function GrantRow({ id, to, by, channel, used, tasks, endsAt, loopCap }: Grant): ReactNode {
  const signedIn = useSignedIn();
  const placeOf = usePlaceNames();
  const revoke = useChange((api) => api.revokeGrant(id));
  return (
    <div className="row">
      <div className="grow">
        <Name display={to.display} />{" "}
        <span className="muted">
          has used{" "}
          <b>
            {used} of {counted(tasks, "task")}
          </b>{" "}
          in {placeOf(channel)} · from {by.name} · ends <Time at={endsAt} />
          {loopCap !== null && ` · ${loopCap} hops a task`}
        </span>
        <Progress mt={4} size="sm" value={(100 * used) / tasks} aria-label={`The grant of ${to.display}`} />
      </div>
      {(by.id === signedIn.me.id || mayManage(signedIn, to)) && (
        <Button variant="default" loading={revoke.isPending} onClick={() => revoke.mutate()}>
          Revoke
        </Button>
      )}
    </div>
  );
}
