import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { allPages } from "../../client/index.js";
import { envOf } from "../mcp/support.js";
import { CLI, Machine, temporaryFolder } from "../support/cli.js";
import { noticesOf, useServer } from "../support/server.js";
import { runIntoCap } from "../web/scene.js";
import { crew } from "./support.js";

const server = useServer();

// The first to get task 13 hangs in it. Task 27 needs an approval.
const WORK = `number=$(sed -n 's/^> Move table //p')
if [ "$number" = 13 ] && mkdir "$SHARED/hung" 2>/dev/null; then
  trap 'touch "$SHARED/ended"; exit 1' TERM; echo hanging >&2; sleep 600 & wait
fi
if [ "$number" = 27 ]; then $CLI reply "$CONSTELLATION_TASK" "@ada may I drop a column?" --approval --wait 600 >&2 || exit; fi
echo "$number" >> "$SHARED/done"
echo "Table $number is moved"`;

test("a lead hands 40 tasks to three workers under one grant, though one is killed and one needs an approval", async () => {
  const { team, ada, lead, one, two } = await crew(server);
  const shared = temporaryFolder();
  writeFileSync(join(shared, "work.sh"), WORK);
  const workers = [one, two, await team.asAgent("three")].map((agent) =>
    new Machine({ ...envOf(agent), SHARED: shared, CLI: `${process.execPath} ${CLI}` }).start([
      "task",
      "work",
      "general",
      "--exec",
      'sh "$SHARED/work.sh"',
      "--lease",
      "6",
    ]),
  );
  await ada.createGrant("general", { to: "lead", tasks: 40, hours: 12, text: "Move the tables" });

  for (let number = 1; number <= 40; number++) {
    const { message } = await lead.createTask("general", { text: `Move table ${number}` });
    expect(message.hop).toBe(1);
    if (number === 13) {
      const hanging = () => workers.find(({ output }) => output.stderr.includes("hanging"));
      await expect.poll(hanging).toBeDefined();
      hanging().child.kill("SIGKILL");
      await expect.poll(() => existsSync(join(shared, "ended"))).toBe(true);
    }
    if (number === 27) {
      await expect.poll(async () => (await ada.digest()).needsYou).toMatchObject([{ kind: "approval" }]);
      await ada.reply((await ada.digest()).needsYou[0].id, { text: "Yes", verdict: "approved" });
    }
    for (let isRead = false; !isRead; ) {
      const { items } = await lead.waitForInbox(60);
      await lead.ack(items.map(({ id }) => id));
      isRead = items.some((entry) => entry.message?.text === `Table ${number} is moved`);
    }
  }

  const numbers = Array.from({ length: 40 }, (_, index) => index + 1);
  expect(readFileSync(join(shared, "done"), "utf8")).toBe(`${numbers.join("\n")}\n`);
  const tasks = await allPages((page) => ada.tasks(page));
  expect(tasks.map(({ state, attempts }) => [state, attempts])).toEqual(
    numbers.map((number) => ["done", Number(number === 13)]),
  );
  expect(await ada.digest()).toMatchObject({ needsYou: [], refusals: [] });
  expect(await lead.createTask("general", { text: "One more" })).toMatchObject({
    task: { grantId: null },
    message: { hop: 3 },
  });

  await ada.createChannel({ name: "chat" });
  await runIntoCap(await team.asAgent("ping", ada, ["chat"]), await team.asAgent("pong", ada, ["chat"]), "chat");
});

test("a task's workflow ends a lease and tells of a due time with nobody asking", async () => {
  const { ada, one, add } = await crew(server);
  const id = await add("Soon", { assignee: "one", dueAt: new Date(Date.now() + 1500).toISOString() });
  await one.claimTask(id, { leaseSeconds: 1 });
  const reasons = async (who) => (await noticesOf(who)).map(({ reason }) => reason).toSorted();
  await expect.poll(() => reasons(one)).toEqual(["task_overdue", "task_ready"]);
  expect(await reasons(ada)).toEqual(["task_overdue"]);
  expect((await ada.task(id)).traceUrl).toContain(`task-${id}`);
});
