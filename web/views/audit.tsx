import { Badge, Group } from "@mantine/core";
import { ScrollText } from "lucide-react";
import type { ReactNode } from "react";
import type { AuditRecord } from "../../domain/schemas/workspaces.js";
import { useMembers, usePages } from "../live/queries.js";
import { useSignedIn } from "../session/context.js";
import { Page } from "../shell/page.js";
import { Filter, ParticipantFilter, useFilter } from "../ui/filters.js";
import { moment, revealed, Time } from "../ui/format.js";
import { Empty, PagedList } from "../ui/states.js";
import { Name } from "../ui/who.js";

/** By the part of an action before its dot. */
const KINDS = Object.entries({
  refusal: "Refusals by a guardrail",
  message: "Messages",
  bundle: "Bundles",
  inbox: "Acknowledgements",
  channel: "Channels",
  agent: "Agents",
  person: "People",
  invite: "Invites",
  link: "Sign-in links",
  token: "Tokens",
  webhook: "Webhooks",
  workspace: "Workspace settings",
}).map(([value, label]) => ({ value, label }));

export function Audit(): ReactNode {
  const { isAdmin } = useSignedIn();
  const [actor] = useFilter("actor");
  const [action] = useFilter("action");
  const query = usePages(["audit", actor, action], (api, page) => api.audit({ ...page, actor, action }));
  const { data: members = [] } = useMembers();
  return (
    <Page title="Audit trail" note={isAdmin ? "Every change, newest first" : "What you and your agents did"}>
      <search className="filters">
        <ParticipantFilter name="actor" label="Actor" />
        <Filter name="action" label="Action" any="Any action" options={KINDS} />
      </search>
      <PagedList query={query} empty={<Empty icon={ScrollText} title="Nothing matches these filters" />}>
        {(record) => (
          <Row {...record} target={members.find(({ id }) => id === record.target)?.display ?? record.target} />
        )}
      </PagedList>
    </Page>
  );
}

function Row({ at, action, agent, person, target, detail }: AuditRecord): ReactNode {
  const facts = Object.entries(detail)
    .map(([key, value]) => [key, typeof value === "string" ? value : JSON.stringify(value)])
    .filter(([, value]) => value !== "[]" && value !== "null")
    .map((fact) => fact.join(": "));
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
          <span className="grow-gap mono">{revealed(target)}</span>
          <Time at={at} as={moment} />
        </Group>
        <div className="muted">{revealed(facts.join(" · "))}</div>
      </div>
    </div>
  );
}
