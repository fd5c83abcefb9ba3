/** What a planner is told about the format. */
export const PLAN_FORMAT = `Write the plan in Markdown, as one numbered list, and print nothing else.

Text before the list is given to every task. Write it as sentences, not as bullets.
Each item is one task, which becomes one commit and must pass the check without the tasks that it does not wait for.
Its first line is its title. Indent the rest under it: whoever does the task sees no other item.
Tasks run at the same time unless one waits for another. Three optional lines can stand under a task:
"after" gives the numbers of the tasks that it waits for, or "all" for every task above it.
"paths" gives globs of the files that it will change. Tasks whose paths overlap take turns.
"approval: yes" has a person approve it before it starts.

For example:

Use the new client everywhere, and keep each service's behaviour.

1. Add the new client
   - paths: src/client/**
2. Move the invoices
   Keep the rounding as it is.
   - after: 1
   - paths: src/invoices/**, src/config.js
3. Delete the old client
   - after: all
   - approval: yes
`;
