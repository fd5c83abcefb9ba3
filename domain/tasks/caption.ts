interface Named {
  id: string;
  jobId: string | null;
}

/** Holds nobody's text. A job has the id of the task that plans it. */
export function taskName({ id, jobId }: Named): string {
  return `${jobId === id ? "Job" : "Task"} ${id}${jobId && jobId !== id ? ` of job ${jobId}` : ""}`;
}

/** Names a task for someone who has nothing else before them. */
export function taskCaption(task: Named & { title: string }): string {
  return `${taskName(task)}: ${task.title}`;
}
