import { Badge, Group } from "@mantine/core";
import { ScrollText } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "wouter";
import type { AuditRecord } from "../../domain/schemas/workspaces.js";
import { usePages } from "../live/queries.js";
import { useSignedIn } from "../session/context.js";
import { Page } from "../shell/page.js";
import { idPath } from "../shell/paths.js";
import { Filter, ParticipantFilter, useFilter } from "../ui/filters.js";
import { moment, revealed, Time } from "../ui/format.js";
import { usePlaceNames } from "../ui/place.js";
import { Empty, PagedList } from "../ui/states.js";
import { Name } from "../ui/who.js";

/** By the part of an action before its dot. */
const KINDS = Object.entries({
  refusal: "Refusals by a guardrail",
  message: "Messages",
  task: "Tasks",
  grant: "Grants",
  bundle: "Bundles",
  inbox: "Acknowledgements",
  channel: "Channels",
  agent: "Agents",
  person: "People",
  invite: "Invites",
  link: "Sign-in links",
  account: "Company sign-in",
  token: "Tokens",
  webhook: "Webhooks",
  workspace: "Workspace settings",
}).map(([value, label]) => ({ value, label }));

export function Audit(): ReactNode {
  const { isAdmin } = useSignedIn();
  const [actor] = useFilter("actor");
  const [action] = useFilter("action");
  const query = usePages(["audit", actor, action], (api, page) => api.audit({ ...page, actor, action }));
  return (
    <Page title="Audit trail" note={isAdmin ? "Every change, newest first" : "What you and your agents did"}>
      <search className="filters">
        <ParticipantFilter name="actor" label="Actor" />
        <Filter name="action" label="Action" any="Any action" options={KINDS} />
      </search>
      <PagedList query={query} empty={<Empty icon={ScrollText} title="Nothing matches these filters" />}>
        {(record) => <Row {...record} />}
      </PagedList>
    </Page>
  );
}

const ON_MESSAGE = /^(message|bundle|task|grant|thread|turn)\.|^refusal\.budget/;
const ON_CHANNEL = /^channel\.|^inbox\.mark_read/;

/** The rest are done to a token or the workspace, whose ids tell a reader nothing. */
function Target({ action, target, targetName, agent, person, invite }: AuditRecord): ReactNode {
  const placeOf = usePlaceNames();
  if (invite) return `for ${revealed(invite.label ?? `one ${invite.role}`)}, made on ${moment(invite.createdAt)}`;
  if (targetName) return targetName !== (agent ?? person) && <Name display={targetName} />;
  if (ON_MESSAGE.test(action))
    return <Link href={idPath(target)}>{action.startsWith("task.") ? "the task" : "the message"}</Link>;
  return ON_CHANNEL.test(action) && revealed(placeOf(target));
}

function inWords(value: unknown): string {
  if (Array.isArray(value)) return value.map(inWords).join(", ");
  if (typeof value === "boolean") return value ? "yes" : "no";
  return typeof value === "object"
    ? Object.values(value ?? {})
        .map(inWords)
        .join(" ")
    : String(value ?? "");
}

function Row(record: AuditRecord): ReactNode {
  const { at, action, agent, person, detail } = record;
  const placeOf = usePlaceNames();
  const facts = Object.entries(detail)
    .filter(([key, value]) => !key.endsWith("Id") && inWords(value) !== "")
    .map(
      ([key, value]) =>
        `${key.replace(/[A-Z]/g, (hump) => ` ${hump.toLowerCase()}`)}: ${key === "channel" ? placeOf(`${value}`) : inWords(value)}`,
    );
  return (
    <div className="row">
      <div className="grow">
        <Group gap="2px 8px">
          {person ? (
            <Name display={agent ? `${person}/${agent}` : person} />
          ) : (
            <span className="muted">The server</span>
          )}
          <Badge color={action.startsWith("refusal.") ? "yellow" : "gray"}>{action}</Badge>
          <span className="grow-gap muted">
            <Target {...record} />
          </span>
          <Time at={at} as={moment} />
        </Group>
        <div className="muted">{revealed(facts.join(" · "))}</div>
      </div>
    </div>
  );
}
