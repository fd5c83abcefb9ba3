import { Button, Group, Modal, type ModalProps, Stack, Text } from "@mantine/core";
import { type ReactNode, useEffect, useRef, useState } from "react";
import { useChange } from "../live/queries.js";
import { type PageClient, randomKey } from "../session/page-client.js";
import { explain } from "./explain.js";
import { toast } from "./toast.js";

/** A modal that is open for as long as it is rendered, and then gives the focus back. */
export function Dialog(props: Omit<ModalProps, "opened">): ReactNode {
  const opener = useRef(document.activeElement);
  useEffect(() => () => (opener.current as HTMLElement | null)?.focus(), []);
  return <Modal opened returnFocus={false} {...props} />;
}

export interface Form {
  field(name: string): string;
  /** The values of a field that takes several. */
  picks(name: string): string[];
  /** Nothing unless the person has changed the field: someone else may have meanwhile. */
  edited(name: string): string | undefined;
  /** The same for each try, so that one whose answer was lost is not done twice. */
  idempotencyKey: string;
}

interface FormDialogProps<Result> {
  title: string;
  action: string;
  danger?: boolean;
  /** What the row that it was opened from shows afterwards. */
  outcome?: string;
  submit(api: PageClient, form: Form): Promise<Result>;
  onDone?(result: Result): void;
  onClose(): void;
  children: ReactNode;
}

/** Asks before a change. A refusal is shown in place, and what was typed stays, also at Escape. */
export function FormDialog<Result>(props: FormDialogProps<Result>): ReactNode {
  const { title, action, danger, outcome, submit, onClose, onDone = onClose, children } = props;
  const form = useRef<HTMLFormElement>(null);
  const [edited, setEdited] = useState<ReadonlySet<string>>(new Set());
  const idempotencyKey = useRef(randomKey()).current;
  // Two clicks can come before the button is drawn as busy.
  const isSubmitting = useRef(false);
  const change = useChange(
    (api, values: FormData) => {
      const field = (name: string): string => String(values.get(name) ?? "");
      return submit(api, {
        field,
        picks: (name) => field(name).split(",").filter(Boolean),
        edited: (name) => (edited.has(name) ? field(name) : undefined),
        idempotencyKey,
      });
    },
    { showsError: true, outcome },
  );
  return (
    <Dialog title={title} closeOnClickOutside={false} closeOnEscape={edited.size === 0} onClose={onClose}>
      <form
        ref={form}
        onChange={({ target }) => setEdited(new Set(edited).add(target.name))}
        onSubmit={(event) => {
          event.preventDefault();
          if (isSubmitting.current) return;
          isSubmitting.current = true;
          change
            .mutateAsync(new FormData(event.currentTarget), { onSuccess: (result) => onDone(result) })
            .catch((error) => {
              isSubmitting.current = false;
              // It was closed meanwhile.
              if (!form.current) toast(`“${title}” failed. ${explain(error)}`);
            });
        }}
      >
        <Stack fz="sm">
          {children}
          {change.error && (
            <Text role="alert" size="sm" c="var(--danger)">
              {explain(change.error)}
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
