import { Button } from "@mantine/core";
import type { ReactNode } from "react";
import { allPages } from "../../client/calls.js";
import { channelPlaceName } from "../../domain/places.js";
import type { Channel } from "../../domain/schemas/channels.js";
import type { Member } from "../../domain/schemas/participants.js";
import { useChange, useMembers, useRead } from "../live/queries.js";
import { useSignedIn } from "../session/context.js";
import { Dialog } from "../ui/dialog.js";
import { isClosedToMe } from "../ui/place.js";
import { Loaded } from "../ui/states.js";
import { Avatar, Name } from "../ui/who.js";

/** Who receives a channel, and the person's own agents that could. */
export function ChannelMembers({ channel, onClose }: { channel: Channel; onClose(): void }): ReactNode {
  const { me } = useSignedIn();
  const { name } = channel;
  const isFixed = channel.direct !== undefined || channel.archived || isClosedToMe(channel);
  const query = useRead(["members", name], (api) => allPages((page) => api.channelMembers(name, page)));
  const mine = useMembers().data?.filter(({ owner }) => owner === me.name && !isFixed) ?? [];
  const add = useChange((api, agent: string) => api.join(name, { agent }));
  const takeOut = useChange((api, agent: string) => api.leave(name, { agent }));

  const row = (member: Member, isIn: boolean): ReactNode => (
    <div key={member.id} className="row">
      <Avatar who={member} online={member.online} />
      <span className="grow">
        <Name display={member.display} /> {!isIn && <span className="muted">has not joined</span>}
      </span>
      {member.owner === me.name && !isFixed && (
        <Button variant={isIn ? "default" : "light"} onClick={() => (isIn ? takeOut : add).mutate(member.id)}>
          {isIn ? "Take out" : "Add"}
        </Button>
      )}
    </div>
  );

  return (
    <Dialog title={`In ${channelPlaceName(channel)}`} onClose={onClose}>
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
