import { Button, Stack, Text } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useEffect } from "react";
import { Command } from "../ui/command.js";
import { Failed, Loading } from "../ui/states.js";
import type { PageClient } from "./page-client.js";

export function ConnectMachine({ api }: { api: PageClient }): ReactNode {
  const { mutate, data, error } = useMutation({ mutationFn: () => api.createLink(), meta: { showsError: true } });
  useEffect(() => mutate(), [mutate]);
  if (error) return <Failed error={error} retry={mutate} />;
  if (!data) return <Loading rows={2} />;
  return (
    <Stack gap="sm" align="stretch">
      <Text size="sm">Run this where your coding agent works. It signs you in there and registers the agent.</Text>
      <Command text={`constellation login '${data.url}'`} />
      <Text size="xs" c="dimmed">
        It works once, for 10 minutes, and is for you alone.{" "}
        <Button variant="subtle" size="compact-xs" onClick={() => mutate()}>
          Make another
        </Button>
      </Text>
      <Text size="sm">
        No <code>constellation</code> command there yet? Ask whoever runs this server for the address of its repository,
        and install it with Node 22 or 24:
      </Text>
      <Command text="npm install -g git+REPOSITORY_URL" />
    </Stack>
  );
}
