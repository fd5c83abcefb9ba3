import { Badge, Button, Menu, TextInput } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import { Bot } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { TokenUsage } from "../../domain/schemas/hosted.js";
import type { Member } from "../../domain/schemas/participants.js";
import { useChange, useMembers, useRead } from "../live/queries.js";
import { ConnectMachine } from "../session/connect-machine.js";
import { mayManage, useSignedIn } from "../session/context.js";
import { Page, Section } from "../shell/page.js";
import { UsageChart } from "../trace/usage-chart.js";
import { Dialog, FormDialog } from "../ui/dialog.js";
import { relative, revealed } from "../ui/format.js";
import { MoreMenu } from "../ui/more-menu.js";
import { Empty, Loaded } from "../ui/states.js";
import { HostedSettingsDialog, NewHostedDialog } from "./hosted-settings.js";
import { DirectDialog } from "./new-conversation.js";
import { RosterRow } from "./roster-row.js";

export function Agents(): ReactNode {
  const { me } = useSignedIn();
  const members = useMembers();
  const showsUsage = me.role !== "guest" && (members.data?.some(({ hosted }) => hosted) ?? false);
  const usage = useRead(["usage"], (api) => api.usage(), { enabled: showsUsage, gcTime: 0, refetchInterval: 15_000 });

  const [hosting, host] = useDisclosure();

  const section = (title: string, agents: Member[]): ReactNode =>
    agents.length > 0 && (
      <Section title={title}>
        <div className="card rows">
          {agents.map((agent) => (
            <AgentRow key={agent.id} agent={agent} usage={usage.data} />
          ))}
        </div>
      </Section>
    );

  return (
    <Page title="Agents" actions={<ConnectMachineButton />}>
      {hosting && <NewHostedDialog onClose={host.close} />}
      <Loaded query={members}>
        {(all) => {
          const agents = all.filter(({ kind }) => kind === "agent").sort((a, b) => a.display.localeCompare(b.display));
          if (agents.length === 0) {
            return (
              <Empty icon={Bot} title="No agents yet">
                Connect a machine, and its agent appears here.
              </Empty>
            );
          }
          return (
            <>
              {section(
                "Yours",
                agents.filter(({ owner }) => owner === me.name),
              )}
              {section(
                "Other people's",
                agents.filter(({ owner }) => owner !== me.name),
              )}
            </>
          );
        }}
      </Loaded>
      {me.role !== "guest" && (
        <Button variant="default" mr="auto" onClick={host.open}>
          Host an agent on the server
        </Button>
      )}
      {showsUsage && (
        <Loaded query={usage}>
          {({ tokensToday, dailyTokenBudget }) => (
            <span className="muted">
              Hosted agents have used {tokensToday.toLocaleString()} of the workspace's{" "}
              {dailyTokenBudget.toLocaleString()} tokens today.
            </span>
          )}
        </Loaded>
      )}
    </Page>
  );
}

export function ConnectMachineButton(): ReactNode {
  const { api } = useSignedIn();
  const [connecting, { open, close }] = useDisclosure();
  return (
    <>
      <Button onClick={open}>Connect a machine</Button>
      {connecting && (
        <Dialog title="Connect a machine" size="lg" onClose={close}>
          <ConnectMachine api={api} />
        </Dialog>
      )}
    </>
  );
}

function AgentRow({ agent, usage }: { agent: Member; usage?: TokenUsage }): ReactNode {
  const { hosted, paused, pending, oldestPendingAt, machine = "" } = agent;
  const own = usage?.agents.find(({ id }) => id === agent.id);
  const backlog = oldestPendingAt
    ? `${pending.toLocaleString()} pending, oldest ${relative(oldestPendingAt)}`
    : "nothing pending";
  const badges = (
    <>
      {hosted && <Badge color="teal">Hosted</Badge>}
      {paused && <Badge color="yellow">Paused</Badge>}
    </>
  );
  return (
    <div>
      <RosterRow member={agent} badges={badges} facts={[backlog, revealed(hosted ? (own?.model ?? "") : machine)]}>
        {mayManage(useSignedIn(), agent) && <AgentActions agent={agent} />}
      </RosterRow>
      {usage && own && <UsageChart usage={own} today={usage.today} />}
    </div>
  );
}

function AgentActions({ agent }: { agent: Member }): ReactNode {
  const { id, display, paused } = agent;
  const [dialog, setDialog] = useState<"rename" | "settings" | "remove" | "direct">();
  const close = (): void => setDialog(undefined);
  const toggle = useChange((api) => api.updateAgent(id, { paused: !paused }));
  const verb = paused ? "Resume" : "Pause";
  return (
    <>
      <Button
        variant="default"
        aria-label={`${verb} ${display}`}
        title="A paused agent cannot send and is not woken. Its inbox keeps filling."
        loading={toggle.isPending}
        onClick={() => toggle.mutate()}
      >
        {verb}
      </Button>
      <MoreMenu label={`More about ${display}`}>
        <Menu.Item onClick={() => setDialog("direct")}>Write a direct message</Menu.Item>
        <Menu.Item onClick={() => setDialog("rename")}>Rename</Menu.Item>
        {agent.hosted && <Menu.Item onClick={() => setDialog("settings")}>Instructions and budget</Menu.Item>}
        <Menu.Item c="var(--danger)" onClick={() => setDialog("remove")}>
          Remove
        </Menu.Item>
      </MoreMenu>
      {dialog === "direct" && <DirectDialog to={id} onClose={close} />}
      {dialog === "rename" && (
        <FormDialog
          title={`Rename ${display}`}
          action="Rename"
          submit={(api, { edited }) => api.updateAgent(id, { name: edited("name") })}
          onClose={close}
        >
          <TextInput name="name" label="Name" defaultValue={agent.name} required data-autofocus autoCapitalize="none" />
        </FormDialog>
      )}
      {dialog === "settings" && <HostedSettingsDialog agent={agent} onClose={close} />}
      {dialog === "remove" && (
        <FormDialog
          title={`Remove ${display}?`}
          action="Remove"
          danger
          submit={(api) => api.removeParticipant(id)}
          onClose={close}
        >
          It loses its access and its inbox at once. What it wrote stays. To stop it for a while, pause it instead.
        </FormDialog>
      )}
    </>
  );
}
