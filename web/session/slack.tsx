import { Button, Checkbox, Group, Stack, Text } from "@mantine/core";
import type { ReactNode } from "react";
import { useState } from "react";
import type { SlackStatus } from "../../domain/schemas/slack.js";
import { useChange, useRead } from "../live/queries.js";
import { Command } from "../ui/command.js";
import { Dialog } from "../ui/dialog.js";
import { Loaded } from "../ui/states.js";

// The link is made in Slack, which no event of the page's tells of.
const WHILE_OPEN = { gcTime: 0, refetchInterval: 2000 };

const PRIVATE_TEXT = {
  label: "Send the text of private channels",
  description: "A job's channel is private by default. Without this, Slack gets the buttons and a link.",
};

export function SlackDialog({ onClose }: { onClose(): void }): ReactNode {
  const status = useRead(["slack"], (api) => api.slack(), WHILE_OPEN);
  return (
    <Dialog title="Slack" onClose={onClose}>
      <Loaded query={status}>
        {({ available, link }) => (
          <Stack gap="sm" fz="sm">
            {link && <Linked link={link} reread={status.refetch} />}
            {!link && available && <Unlinked />}
            {!available && (
              <Text size="sm">
                This server is not connected to Slack. Whoever runs it starts with{" "}
                <code>constellation slack setup</code>.
              </Text>
            )}
          </Stack>
        )}
      </Loaded>
    </Dialog>
  );
}

function Unlinked(): ReactNode {
  const [privateText, setPrivateText] = useState(false);
  const issue = useChange((api) => api.createSlackCode({ privateText }));
  if (issue.data) {
    return (
      <>
        <Text size="sm">In Slack, send this code to the Constellation app as a direct message.</Text>
        <Command text={issue.data.code} />
        <Text size="xs" c="dimmed">
          It works once, for 10 minutes. Whoever sends it can decide as you.{" "}
          <Button variant="subtle" size="compact-xs" onClick={() => issue.mutate()}>
            Make another
          </Button>
        </Text>
      </>
    );
  }
  return (
    <>
      <Text size="sm">Get what needs you, and your jobs' reports, as direct messages with buttons.</Text>
      <Checkbox {...PRIVATE_TEXT} checked={privateText} onChange={({ target }) => setPrivateText(target.checked)} />
      <Group justify="flex-end">
        <Button loading={issue.isPending} onClick={() => issue.mutate()}>
          Link my account
        </Button>
      </Group>
    </>
  );
}

function Linked({ link, reread }: { link: NonNullable<SlackStatus["link"]>; reread(): Promise<unknown> }): ReactNode {
  const change = useChange((api, privateText: boolean) => api.updateSlack({ privateText }).then(() => reread()));
  const unlink = useChange((api) => api.unlinkSlack().then(() => reread()));
  return (
    <>
      <Text size="sm" role="status">
        Linked to the Slack account <code>{link.slackUser}</code>
        {link.expiresAt && `, until ${new Date(link.expiresAt).toLocaleString()}`}.
      </Text>
      <Checkbox
        {...PRIVATE_TEXT}
        checked={change.isPending ? change.variables : link.privateText}
        onChange={({ target }) => change.mutate(target.checked)}
      />
      <Group justify="flex-end">
        <Button variant="default" loading={unlink.isPending} onClick={() => unlink.mutate()}>
          Unlink
        </Button>
      </Group>
    </>
  );
}
