import { readdirSync, readFileSync } from "node:fs";
import { Worker } from "@temporalio/worker";
import { expect, test } from "vitest";
import { createLog } from "../../server/log.js";
import { logTemporalTo } from "../../worker/runtime.js";
import { WORKFLOW_BUNDLE } from "../../worker/worker.js";

logTemporalTo(createLog("silent"));

const read = (file: string) => JSON.parse(readFileSync(`test/histories/${file}`, "utf8"));

/** The names of the histories that today's workflow code cannot replay. */
async function failing(histories: { workflowId: string; history: unknown }[]) {
  const failed = [];
  for await (const { workflowId, error } of Worker.runReplayHistories(
    { workflowBundle: { codePath: WORKFLOW_BUNDLE } },
    histories,
  )) {
    if (error) failed.push(`${workflowId}: ${error.name}`);
  }
  return failed;
}

test("every recorded history replays, so an upgrade strands no running workflow", async () => {
  const histories = readdirSync("test/histories").map((file) => ({ workflowId: file, history: read(file) }));
  const types = histories.map(
    ({ history }) => history.events[0].workflowExecutionStartedEventAttributes.workflowType.name,
  );
  expect(new Set(types)).toEqual(
    new Set(["applyRetention", "deliverBatch", "deliverMessage", "agentChain", "followTask", "followJob"]),
  );
  expect(await failing(histories)).toEqual([]);
});

test("a history that the code would not have made fails", async () => {
  const history = read("ladder-retries.json");
  history.events.find(
    (event) => event.activityTaskScheduledEventAttributes,
  ).activityTaskScheduledEventAttributes.activityType.name = "other";
  expect(await failing([{ workflowId: "changed", history }])).toEqual(["changed: DeterminismViolationError"]);
});
