/** Names a task for someone who has nothing else before them. A job has the id of the task that plans it. */
export function taskCaption({ id, title, jobId }: { id: string; title: string; jobId: string | null }): string {
  return `${jobId === id ? "Job" : "Task"} ${id}${jobId && jobId !== id ? ` of job ${jobId}` : ""}: ${title}`;
}
