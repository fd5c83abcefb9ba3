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
import { SEARCHABLE } from "../ui/picker.js";
import { isClosedToMe } from "../ui/place.js";
import { Loaded } from "../ui/states.js";
import { Controls, SteadyRow, useSteady } from "../ui/steady.js";
import { Avatar, Name } from "../ui/who.js";

/** Who receives a channel, and the ways to add others and take them out. */
export function ChannelMembers({ channel, onClose }: { channel: Channel; onClose(): void }): ReactNode {
  const { name } = channel;
  const query = useRead(["members", name], (api) => allPages((page) => api.channelMembers(name, page)), { gcTime: 0 });
  return (
    <Dialog title={`In ${channelPlaceName(channel)}`} onClose={onClose}>
      <Loaded query={query}>{(members) => <Roster channel={channel} members={members} />}</Loaded>
    </Dialog>
  );
}

function Roster({ channel, members }: { channel: Channel; members: Member[] }): ReactNode {
  const { me, isAdmin } = useSignedIn();
  const isFixed = channel.direct !== undefined || channel.archived || isClosedToMe(channel);
  const everyone = useMembers().data ?? [];
  const outside = isFixed ? [] : everyone.filter((one) => !members.some(({ id }) => id === one.id));
  const add = useChange((api, id: string) => api.addMember(channel.name, id), { showsError: true });
  const isMine = ({ owner }: Member): boolean => owner === me.name;
  const mayAddOthers = !isFixed && me.role !== "guest" && (channel.joined || isAdmin);
  const mayChange = (member: Member): boolean =>
    !isFixed &&
    member.id !== me.id &&
    (isMine(member) || (mayAddOthers && (isAdmin || channel.private || member.role === "guest")));
  const rows = useSteady(
    [...members, ...outside.filter(isMine)].map((member) => ({ member, isIn: members.includes(member) })),
    ({ member, isIn }) => `${member.id} ${isIn}`,
  );
  return (
    <Stack gap="sm">
      {mayAddOthers && (
        <Select
          {...SEARCHABLE}
          label="Add someone"
          description={channel.private && "They can then read all that was written here."}
          nothingFoundMessage="Nobody else has that name"
          error={add.error && explain(add.error)}
          key={members.length}
          value={null}
          data={outside.map(({ id, display }) => ({ value: id, label: display }))}
          onChange={(id) => id && add.mutate(id)}
        />
      )}
      <div className="card rows">
        {rows.map((row) => (
          <SteadyRow key={row.key} of={row} gone={row.item.isIn ? "Taken out" : "Added"}>
            <MemberRow channel={channel.name} {...row.item} mayChange={mayChange(row.item.member)} />
          </SteadyRow>
        ))}
      </div>
    </Stack>
  );
}

interface MemberRowProps {
  channel: string;
  member: Member;
  isIn: boolean;
  mayChange: boolean;
}

function MemberRow({ channel, member, isIn, mayChange }: MemberRowProps): ReactNode {
  const change = useChange(
    async (api) => void (await (isIn ? api.removeMember(channel, member.id) : api.addMember(channel, member.id))),
    { showsError: true },
  );
  const verb = isIn ? "Take out" : "Add";
  return (
    <div className="row">
      <Avatar who={member} online={member.online} />
      <div className="grow">
        <Name display={member.display} /> {member.role === "guest" && <Badge color="yellow">guest</Badge>}
        {!isIn && <span className="muted">has not joined</span>}
        {change.error && (
          <Text role="alert" size="sm" c="var(--danger)">
            {explain(change.error)}
          </Text>
        )}
      </div>
      <Controls>
        {mayChange && (
          <Button
            variant={isIn ? "default" : "light"}
            aria-label={`${verb} ${member.display}`}
            loading={change.isPending}
            onClick={() => change.mutate()}
          >
            {verb}
          </Button>
        )}
      </Controls>
    </div>
  );
}
