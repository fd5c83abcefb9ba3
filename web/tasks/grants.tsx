import { Button, Progress } from "@mantine/core";
import type { ReactNode } from "react";
import { allPages } from "../../client/calls.js";
import type { Grant } from "../../domain/schemas/grants.js";
import { useChange, useRead } from "../live/queries.js";
import { mayManage, useSignedIn } from "../session/context.js";
import type { PageClient } from "../session/page-client.js";
import { Section } from "../shell/page.js";
import { counted, Time } from "../ui/format.js";
import { usePlaceNames } from "../ui/place.js";
import { Controls, SteadyRow, useSteady } from "../ui/steady.js";
import { Name } from "../ui/who.js";

export function Grants({ channel }: { channel?: string }): ReactNode {
  // A grant also ends by the clock.
  const { data = [] } = useRead(["grants"], readGrants, { refetchInterval: 60_000 });
  const rows = useSteady(data, ({ id }) => id).filter(({ item }) => !channel || item.channel === channel);
  if (rows.length === 0) return null;
  return (
    <Section title="Grants">
      <div className="card rows">
        {rows.map((row) => (
          <SteadyRow key={row.key} of={row} gone="Ended">
            <GrantRow {...row.item} />
          </SteadyRow>
        ))}
      </div>
    </Section>
  );
}

/** Those that run, and those that were revoked in the last day. */
async function readGrants(api: PageClient): Promise<Grant[]> {
  const grants = await allPages((page) => api.grants({ ...page, since: "24h" }));
  return grants.filter(({ endsAt, revokedBy }) => revokedBy || Date.parse(endsAt) > Date.now());
}

function GrantRow({ id, to, by, channel, used, tasks, endsAt, loopCap, revokedBy }: Grant): ReactNode {
  const signedIn = useSignedIn();
  const placeOf = usePlaceNames();
  const revoke = useChange((api) => api.revokeGrant(id), { outcome: "Revoked" });
  return (
    <div className="row">
      <div className="grow">
        <Name display={to.display} />{" "}
        <span className="muted">
          has used{" "}
          <b>
            {used} of {counted(tasks, "task")}
          </b>{" "}
          in {placeOf(channel)} · from {by.name} · {revokedBy ? `${revokedBy} revoked it` : "ends"} <Time at={endsAt} />
          {loopCap !== null && ` · ${loopCap} hops a task`}
        </span>
        <Progress mt={4} size="sm" value={(100 * used) / tasks} aria-label={`The grant of ${to.display}`} />
      </div>
      <Controls>
        {revokedBy ? (
          <span className="settled">Revoked</span>
        ) : (
          (by.id === signedIn.me.id || mayManage(signedIn, to)) && (
            <Button variant="default" loading={revoke.isPending} onClick={() => revoke.mutate()}>
              Revoke
            </Button>
          )
        )}
      </Controls>
    </div>
  );
}
