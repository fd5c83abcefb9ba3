import { Button, Group, Stack, Text } from "@mantine/core";
import { BellRing, CheckCheck, Inbox, type LucideIcon, Radio, Webhook } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { RecipientDelivery, RungRecord } from "../../domain/schemas/delivery.js";
import { useRead } from "../live/queries.js";
import { clock, counted, moment } from "../ui/format.js";
import { Empty, Loaded } from "../ui/states.js";
import { Name } from "../ui/who.js";
import { TraceLink } from "./trace-link.js";

const RUNGS = [
  { rung: "inbox", label: "Inbox", icon: Inbox },
  { rung: "live", label: "Live", icon: Radio },
  { rung: "webhook", label: "Webhook", icon: Webhook },
  { rung: "owner", label: "Owner", icon: BellRing },
] as const;
const SHOWN_AT_ONCE = 30;

/** How far a message has climbed towards each of its recipients. */
export function Ladders({ messageId }: { messageId: string }): ReactNode {
  const query = useRead(["delivery", messageId], (api) => api.delivery(messageId), {
    refetchInterval: 3000,
    gcTime: 0,
  });
  const [shown, setShown] = useState(SHOWN_AT_ONCE);
  return (
    <Loaded query={query}>
      {({ recipients, state, traceUrl }) => (
        <Stack gap="sm">
          <Group justify="space-between">
            <Text size="sm" c="dimmed">
              Delivered to {counted(recipients.length, "recipient")}.{state === "climbing" && " Still climbing."}
            </Text>
            <TraceLink url={traceUrl} />
          </Group>
          {recipients.length === 0 ? (
            <Empty icon={Inbox} title="It reached nobody">
              Nobody else was receiving this channel when it was sent.
            </Empty>
          ) : (
            <div className="card rows">
              {recipients.slice(0, shown).map((recipient) => (
                <Ladder key={recipient.display} {...recipient} />
              ))}
            </div>
          )}
          {recipients.length > shown && (
            <Button variant="default" onClick={() => setShown(shown + SHOWN_AT_ONCE)}>
              Show more
            </Button>
          )}
        </Stack>
      )}
    </Loaded>
  );
}

function Ladder({ display, rungs, ackedAt, handedAt }: RecipientDelivery): ReactNode {
  const read = ackedAt ? { at: ackedAt, reached: true, outcome: clock(ackedAt) } : undefined;
  return (
    <Stack gap={0} p="sm">
      <div>
        <Name display={display} />
      </div>
      <ol className="ladder">
        {RUNGS.map(({ rung, label, icon }) => (
          <Step key={rung} label={label} icon={icon} record={rungs.findLast((record) => record.rung === rung)} />
        ))}
        <Step label="Read" icon={CheckCheck} record={read} otherwise={handedAt ? "handed over" : "not yet"} />
      </ol>
    </Stack>
  );
}

interface StepProps {
  label: string;
  icon: LucideIcon;
  record?: Omit<RungRecord, "rung">;
  otherwise?: string;
}

function Step({ label, icon: Icon, record, otherwise = "–" }: StepProps): ReactNode {
  return (
    <li data-state={record ? (record.reached ? "reached" : "failed") : "unused"} title={record && moment(record.at)}>
      <Icon />
      <b>{label}</b>
      {record?.outcome ?? otherwise}
      {record?.attempt !== undefined && record.attempt > 1 && `, try ${record.attempt}`}
    </li>
  );
}
