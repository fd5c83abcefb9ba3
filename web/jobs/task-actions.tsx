import { Button, Group, Textarea } from "@mantine/core";
import { type ReactNode, useState } from "react";
import { Link, useLocation } from "wouter";
import type { Job } from "../../domain/schemas/jobs.js";
import { ANSWERS_NOTHING } from "../../domain/schemas/messages.js";
import type { Task } from "../../domain/schemas/tasks.js";
import { hasEnded, isIn } from "../../domain/tasks/states.js";
import { useSignedIn } from "../session/context.js";
import { jobPath, taskPath } from "../shell/paths.js";
import { CancelTask } from "../tasks/task-panel.js";
import { FormDialog } from "../ui/dialog.js";
import { EditTaskDialog } from "./task-dialog.js";
import { isOfCrew, short } from "./words.js";

interface TaskActionsProps {
  job: Job;
  task: Task;
  known: ReadonlyMap<string, Task>;
}

/** These change with the task's state, so each asks before it acts. */
export function TaskActions({ job, task, known }: TaskActionsProps): ReactNode {
  const [, navigate] = useLocation();
  const [dialog, setDialog] = useState<"reopen" | "correct" | "revert" | "edit">();
  const close = (): void => setDialog(undefined);
  const { id, state, commit } = task;
  const mayAct = isOfCrew(useSignedIn(), job) && id !== job.id;
  const revives = job.endedAt && " The job has ended, and this brings it back.";
  const offer = (isOffered: unknown, label: string, opens: typeof dialog): ReactNode =>
    Boolean(mayAct && isOffered) && (
      <Button variant="default" onClick={() => setDialog(opens)}>
        {label}
      </Button>
    );
  const note = (
    <Textarea name="note" label="What to do differently" required autosize minRows={3} maxRows={12} data-autofocus />
  );
  return (
    <Group gap="xs">
      {offer(isIn(["done", "failed", "cancelled"], task), "Send back", "reopen")}
      {offer(isIn(["claimed", "landing"], task), "Send a note", "correct")}
      {offer(state === "done" && commit, "Revert", "revert")}
      {offer(isIn(["blocked", "open", "waiting", "failed"], task), "Edit", "edit")}
      {mayAct && !hasEnded(task) && <CancelTask id={id} />}
      <Button component={Link} href={taskPath(task)} variant="default">
        Thread
      </Button>
      {dialog === "reopen" && (
        <FormDialog
          title="Send this task back?"
          action="Send it back"
          submit={(api, { field, idempotencyKey }) => api.reopenTask(id, { text: field("note") }, { idempotencyKey })}
          onClose={close}
        >
          It runs again with your note, on the newest commit.
          {commit && " What it has landed stays until that run changes it."}
          {revives}
          {note}
        </FormDialog>
      )}
      {dialog === "correct" && (
        <FormDialog
          title="A note for this task"
          action="Send"
          submit={(api, { field, idempotencyKey }) =>
            api.reply(id, { text: field("note"), ...ANSWERS_NOTHING }, { idempotencyKey })
          }
          onClose={close}
        >
          {state === "done"
            ? "It is done by now, so a note changes nothing. Send it back to have it run again."
            : "It gets another run with your note before it lands."}
          {note}
        </FormDialog>
      )}
      {dialog === "revert" && (
        <FormDialog
          title="Revert this task?"
          action="Revert it"
          danger
          submit={(api, { idempotencyKey }) => api.revertTask(id, { idempotencyKey })}
          onDone={(revert) => navigate(jobPath(job.id, revert.id))}
          onClose={close}
        >
          A new task undoes commit {short(commit ?? "")}. It is checked and lands like any other.{revives}
        </FormDialog>
      )}
      {dialog === "edit" && <EditTaskDialog job={job} task={task} known={known} onClose={close} />}
    </Group>
  );
}
