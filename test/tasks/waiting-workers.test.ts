import { describe, expect, onTestFinished, test, vi } from "vitest";
import { nextTask } from "../../operations/tasks/claims.js";
import { lockTasks } from "../../store/database/locks.js";
import { useServer } from "../support/server.js";
import { crew, refused } from "./support.js";

const server = useServer({ worker: false });

/** Starts workers that wait, and lists who has looked for a task since they all had their first look. */
function watchLooks() {
  const looks: string[] = [];
  const { run } = nextTask;
  const spy = vi.spyOn(nextTask, "run").mockImplementation(async (scope, input) => {
    const output = await run(scope, input);
    looks.push(scope.actor.name);
    return output;
  });
  const stop = new AbortController();
  onTestFinished(() => {
    stop.abort();
    spy.mockRestore();
  });
  async function wait(worker, filter = {}) {
    // The server looks again by itself after 30 s, which must not be what a test sees.
    const task = worker.nextTask({ ...filter, wait: 25 }, { signal: stop.signal }).then(
      ({ task }) => task?.title,
      () => {},
    );
    await expect.poll(() => looks).toEqual([worker.name]);
    looks.length = 0;
    return { task };
  }
  return { looks, wait };
}

describe("a waiting worker", () => {
  test("is woken only for its own channels, and one at a time", async () => {
    const { team, ada, lead, one, two, add } = await crew(server);
    await ada.createChannel({ name: "other" });
    await lead.join("other");
    const [outsider, three] = [await team.asAgent("outsider", ada, ["other"]), await team.asAgent("three")];
    const { looks, wait } = watchLooks();
    await wait(outsider);
    await wait(lead, { channel: "other" });
    const [first, second, third] = [await wait(one), await wait(two), await wait(three)];
    await add("First");
    expect(await first.task).toBe("First");
    await expect.poll(() => looks).toEqual(["one", "two"]);
    await add("Own", { assignee: "three" });
    expect(await third.task).toBe("Own");
    await add("Second");
    expect(await second.task).toBe("Second");
    expect(looks).toEqual(["one", "two", "three", "two"]);
  });

  test("gets a task that those before it would not take, and one of several that open at once", async () => {
    const { ada, lead, one, two, add } = await crew(server);
    const gate = await add("Gate");
    await ada.claimTask(gate);
    for (const text of ["A", "B"]) await add(text, { dependsOn: [gate] });
    const { wait } = watchLooks();
    await wait(lead, { authorIds: [lead.id] });
    const waits = [await wait(one), await wait(two)];
    await ada.finishTask(gate, { text: "Open" });
    expect(await Promise.all(waits.map(({ task }) => task))).toEqual(["A", "B"]);
  });

  test("is woken when it is added to a channel, and when the paths of its own task come free", async () => {
    const { team, ada, one, two, add } = await crew(server);
    const wide = await add("Wide", { paths: ["src"] });
    await one.claimTask(wide);
    await add("Own", { paths: ["src/a.ts"], assignee: "two" });
    await add("Anyone's");
    await ada.createChannel({ name: "other" });
    await add("Spare");
    const { wait, looks } = watchLooks();
    const late = await wait(await team.asAgent("late", ada, ["other"]));
    await ada.addMember("general", "late");
    expect(await late.task).toBe("Anyone's");
    await ada.nextTask();
    looks.length = 0;
    const own = await wait(two);
    await one.finishTask(wide, { text: "Done" });
    expect(await own.task).toBe("Own");
  });
});

describe("a task that waits for paths", () => {
  test("says for which, is found behind many others, and is free once they are or its own change", async () => {
    const { ada, lead, one, two, add } = await crew(server);
    const wide = await add("Wide", { paths: ["src/**"] });
    await one.claimTask(wide);
    const last = await add("Last", { paths: ["lib"] });
    const inside = [];
    for (let index = 0; index < 30; index++) inside.push(await add(`In ${index}`, { paths: [`src/${index}.ts`] }));
    await add("Apart", { paths: ["docs"] });
    expect((await two.nextTask({ last: [last] })).task.title).toBe("Apart");
    expect((await two.nextTask({ last: [last] })).task.title).toBe("Last");
    expect((await two.nextTask()).task).toBeNull();
    expect((await ada.task(inside[29])).reason).toBe(`It waits for the paths of task ${wide}, which one holds.`);

    await ada.editTask(inside[7], { paths: ["test"] });
    expect((await lead.nextTask()).task.title).toBe("In 7");
    await one.finishTask(wide, { text: "Done" });
    expect((await ada.task(inside[29])).reason).toBeNull();
    expect((await one.nextTask()).task.title).toBe("In 0");
  });

  test("has at most 50 globs, also with commas between them", async () => {
    const { add } = await crew(server);
    const globs = (count: number) => [Array.from({ length: count }, (_, index) => `d${index}`).join(",")];
    await add("Fifty", { paths: globs(50) });
    await refused(add("More", { paths: globs(51) }), "invalid_request", "51 globs");
  });
});

test("a crowd that waits for one workspace's tasks leaves connections to the others", async () => {
  const [{ team, add }, other] = [await crew(server), await server.team()];
  const { crowd } = await server.services.db.transaction(team.id, async (tx) => {
    await lockTasks(tx);
    const crowd = Promise.all(Array.from({ length: 20 }, () => add("Work")));
    const blocked = "select from pg_stat_activity where datname = current_database() and wait_event = 'advisory'";
    await expect.poll(async () => (await server.sql(blocked)).length).toBeGreaterThanOrEqual(7);
    await other.owner.send("general", { text: "Still here" });
    return { crowd };
  });
  expect(await crowd).toHaveLength(20);
});
