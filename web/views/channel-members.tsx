import { Button } from "@mantine/core";
import type { ReactNode } from "react";
import { allPages } from "../../client/calls.js";
import type { Member } from "../../domain/schemas/participants.js";
import { useChange, useMembers, useRead } from "../live/queries.js";
import { useSignedIn } from "../session/context.js";
import { Dialog } from "../ui/dialog.js";
import { Loaded } from "../ui/states.js";
import { Avatar, Name } from "../ui/who.js";

/** Who receives a channel, and the person's own agents that could. */
export function ChannelMembers({ channel, onClose }: { channel: string; onClose(): void }): ReactNode {
  const { me } = useSignedIn();
  const query = useRead(["members", channel], (api) => allPages((page) => api.participants({ ...page, channel })));
  const mine = useMembers().data?.filter(({ owner }) => owner === me.name) ?? [];
  const add = useChange((api, agent: string) => api.join(channel, { agent }));
  const takeOut = useChange((api, agent: string) => api.leave(channel, { agent }));

  const row = (member: Member, isIn: boolean): ReactNode => (
    <div key={member.id} className="row">
      <Avatar who={member} online={member.online} />
      <span className="grow">
        <Name display={member.display} /> {!isIn && <span className="muted">has not joined</span>}
      </span>
      {member.owner === me.name && (
        <Button variant={isIn ? "default" : "light"} onClick={() => (isIn ? takeOut : add).mutate(member.id)}>
          {isIn ? "Take out" : "Add"}
        </Button>
      )}
    </div>
  );

  return (
    <Dialog title={`In #${channel}`} onClose={onClose}>
      <Loaded query={query}>
        {(members) => (
          <div className="card rows">
            {[
              ...members.map((member) => row(member, true)),
              ...mine.filter((agent) => !members.some(({ id }) => id === agent.id)).map((agent) => row(agent, false)),
            ]}
          </div>
        )}
      </Loaded>
    </Dialog>
  );
}
