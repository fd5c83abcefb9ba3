import { expect, test } from "vitest";
import { inOrder } from "../support/gateway.js";
import { shownIn, useHosting } from "./support.js";

const { scene } = useHosting();

test("a hosted agent is woken when its task is ready, claims it and finishes it", async () => {
  const { owner, host, asAgent, gateway, requests, settled, texts } = await scene(() => "");
  await host("helper");
  const worker = await asAgent("worker");
  const first = (await owner.createTask("general", { text: "First" })).task.id;
  const { id } = (await owner.createTask("general", { text: "Review it", assignee: "helper", dependsOn: [first] }))
    .task;
  const use = (name: string, input: object) => ({ name, input });
  gateway.script = inOrder(
    { toolCalls: [use("task", { do: "claim", id }), use("task", { do: "done", id, text: "Looks right" })] },
    { toolCalls: [use("end_without_reply", {})] },
  );
  await worker.claimTask(first);
  expect(requests).toEqual([]);
  await worker.finishTask(first, { text: "Done" });
  await settled();
  expect(shownIn(requests[0])).toMatchObject([{ id, task: true, new: true }]);
  expect([(await owner.task(id)).state, await texts(id)]).toEqual(["done", ["Review it", "Looks right"]]);
});
