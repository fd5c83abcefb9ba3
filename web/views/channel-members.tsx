import { Badge, Button, Select, Stack, Text } from "@mantine/core";
import type { ReactNode } from "react";
import { allPages } from "../../client/calls.js";
import { channelPlaceName } from "../../domain/places.js";
import type { Channel } from "../../domain/schemas/channels.js";
import type { Member } from "../../domain/schemas/participants.js";
import { useChange, useMembers, useRead } from "../live/queries.js";
import { useSignedIn } from "../session/context.js";
import { Dialog } from "../ui/dialog.js";
import { explain } from "../ui/explain.js";
import { isClosedToMe } from "../ui/place.js";
import { Loaded } from "../ui/states.js";
import { Avatar, Name } from "../ui/who.js";

/** Who receives a channel, and the ways to add others and take them out. */
export function ChannelMembers({ channel, onClose }: { channel: Channel; onClose(): void }): ReactNode {
  const { me, isAdmin } = useSignedIn();
  const { name } = channel;
  const isFixed = channel.direct !== undefined || channel.archived || isClosedToMe(channel);
  const query = useRead(["members", name], (api) => allPages((page) => api.channelMembers(name, page)), { gcTime: 0 });
  const everyone = useMembers().data ?? [];
  const change = useChange(
    async (api, { id, isIn }: { id: string; isIn: boolean }) =>
      void (await (isIn ? api.removeMember(name, id) : api.addMember(name, id))),
    { showsError: true },
  );
  const isMine = ({ owner }: Member): boolean => owner === me.name;
  const mayAddOthers = !isFixed && me.role !== "guest" && (channel.joined || isAdmin);
  const mayTakeOut = (member: Member): boolean =>
    !isFixed &&
    member.id !== me.id &&
    (isMine(member) || (mayAddOthers && (isAdmin || channel.private || member.role === "guest")));

  const row = (member: Member, isIn: boolean): ReactNode => (
    <div key={member.id} className="row">
      <Avatar who={member} online={member.online} />
      <span className="grow">
        <Name display={member.display} /> {member.role === "guest" && <Badge color="yellow">guest</Badge>}
        {!isIn && <span className="muted">has not joined</span>}
      </span>
      {mayTakeOut(member) && (
        <Button
          variant={isIn ? "default" : "light"}
          aria-label={`${isIn ? "Take out" : "Add"} ${member.display}`}
          onClick={() => change.mutate({ id: member.id, isIn })}
        >
          {isIn ? "Take out" : "Add"}
        </Button>
      )}
    </div>
  );

  return (
    <Dialog title={`In ${channelPlaceName(channel)}`} onClose={onClose}>
      <Loaded query={query}>
        {(members) => {
          const outside = isFixed ? [] : everyone.filter((one) => !members.some(({ id }) => id === one.id));
          return (
            <Stack gap="sm">
              {mayAddOthers && (
                <Select
                  label="Add someone"
                  description={channel.private && "They can then read all that was written here."}
                  searchable
                  limit={8}
                  withScrollArea={false}
                  nothingFoundMessage="Nobody else has that name"
                  key={members.length}
                  value={null}
                  data={outside.map(({ id, display }) => ({ value: id, label: display }))}
                  onChange={(id) => id && change.mutate({ id, isIn: false })}
                />
              )}
              {change.error && (
                <Text role="alert" size="sm" c="var(--danger)">
                  {explain(change.error)}
                </Text>
              )}
              <div className="card rows">
                {[
                  ...members.map((member) => row(member, true)),
                  ...outside.filter(isMine).map((agent) => row(agent, false)),
                ]}
              </div>
            </Stack>
          );
        }}
      </Loaded>
    </Dialog>
  );
}
