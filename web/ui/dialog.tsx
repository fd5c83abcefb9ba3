import { Button, Group, Modal, type ModalProps, Stack, Text } from "@mantine/core";
import { type ReactNode, useEffect, useRef } from "react";
import { useChange } from "../live/queries.js";
import type { PageClient } from "../session/page-client.js";

/** A modal that is open for as long as it is rendered, and then gives the focus back. */
export function Dialog(props: Omit<ModalProps, "opened">): ReactNode {
  const opener = useRef(document.activeElement);
  useEffect(() => () => (opener.current as HTMLElement | null)?.focus(), []);
  return <Modal opened returnFocus={false} {...props} />;
}

interface FormDialogProps<Result> {
  title: string;
  action: string;
  danger?: boolean;
  submit(api: PageClient, field: (name: string) => string): Promise<Result>;
  onDone?(result: Result): void;
  onClose(): void;
  children: ReactNode;
}

/** Asks before a change. A refusal is shown in place, and what was typed stays. */
export function FormDialog<Result>(props: FormDialogProps<Result>): ReactNode {
  const { title, action, danger, submit, onClose, onDone = onClose, children } = props;
  const change = useChange((api, form: FormData) => submit(api, (name) => String(form.get(name) ?? "")), {
    showsError: true,
  });
  return (
    <Dialog title={title} onClose={onClose}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          change.mutate(new FormData(event.currentTarget), { onSuccess: (result) => onDone(result) });
        }}
      >
        <Stack fz="sm">
          {children}
          {change.error && (
            <Text role="alert" size="sm" c="var(--danger)">
              {change.error.message}
            </Text>
          )}
          <Group justify="flex-end" gap="xs">
            <Button variant="default" onClick={onClose}>
              Cancel
            </Button>
            <Button type="submit" color={danger ? "red" : undefined} loading={change.isPending}>
              {action}
            </Button>
          </Group>
        </Stack>
      </form>
    </Dialog>
  );
}
