import { Textarea } from "@mantine/core";
import { type ReactNode, useState } from "react";
import { LIMITS } from "../../domain/limits.js";
import type { Job } from "../../domain/schemas/jobs.js";
import type { Task } from "../../domain/schemas/tasks.js";
import { useRead } from "../live/queries.js";
import type { PageClient } from "../session/page-client.js";
import { Dialog, type Form, FormDialog } from "../ui/dialog.js";
import { Picker } from "../ui/picker.js";
import { Loaded } from "../ui/states.js";
import { taskTitle } from "./words.js";

interface TaskDialogProps {
  job: Job;
  known: ReadonlyMap<string, Task>;
  /** The one to edit. Without it, a task is added. */
  task?: Task;
  onClose(): void;
}

export function EditTaskDialog(props: TaskDialogProps & { task: Task }): ReactNode {
  // Someone else's edit meanwhile must not empty the form.
  const [task] = useState(props.task);
  const query = useRead(["message", task.textId], (api) => api.message(task.textId));
  if (query.data) return <TaskDialog {...props} task={task} text={query.data.text} />;
  return (
    <Dialog title="Edit the task" size="lg" onClose={props.onClose}>
      <Loaded query={query}>{() => null}</Loaded>
    </Dialog>
  );
}

export function TaskDialog({ job, known, task, text, onClose }: TaskDialogProps & { text?: string }): ReactNode {
  const others = [...known.values()].filter(
    ({ id, state }) => task?.dependsOn.includes(id) || (id !== task?.id && state !== "cancelled"),
  );

  async function submit(api: PageClient, { field, picks, edited, idempotencyKey }: Form): Promise<void> {
    const dependsOn = picks("after");
    const paths = field("paths")
      .split("\n")
      .map((line) => line.trim())
      .filter(Boolean);
    if (!task) {
      await api.createTask(job.channel, { jobId: job.id, text: field("text"), dependsOn, paths }, { idempotencyKey });
      return;
    }
    const change = {
      text: edited("text"),
      dependsOn: dependsOn.join() === task.dependsOn.join() ? undefined : dependsOn,
      paths: edited("paths") === undefined ? undefined : paths,
    };
    await api.editTask(task.id, change, { idempotencyKey });
  }

  return (
    <FormDialog
      title={task ? "Edit the task" : "Add a task"}
      action={task ? "Save" : "Add"}
      submit={submit}
      onClose={onClose}
    >
      {job.endedAt && "The job has ended, and this brings it back."}
      <Textarea
        name="text"
        label="What to do"
        description="The first line is its commit's subject."
        defaultValue={text}
        required
        autosize
        minRows={4}
        maxRows={14}
        data-autofocus
      />
      <Picker
        name="after"
        label="Waits for"
        description={task?.afterAll && "It also waits for every task above it in its plan."}
        data={others.map((other) => ({ value: other.id, label: taskTitle(other) }))}
        defaultValue={task?.dependsOn}
        maxValues={LIMITS.taskDependencies}
      />
      <Textarea
        name="paths"
        label="Files it will change"
        description="Patterns such as src/billing/**, by lines or commas. Tasks that overlap take turns."
        defaultValue={task?.paths.join("\n")}
        autosize
      />
    </FormDialog>
  );
}
