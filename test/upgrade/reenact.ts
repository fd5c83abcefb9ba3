// Temporal cannot import a history, and its database file opens only with the version that made it. So a recorded
// workflow is brought back by standing in for the old worker: each task gets the answer that the history shows.
import { randomUUID } from "node:crypto";
import type { Client } from "@temporalio/client";
import { defaultPayloadConverter, msToTs } from "@temporalio/common";
import { historyFromJSON } from "@temporalio/common/proto-utils";
import { expect } from "vitest";

const namespace = "default";
/** Children are only started and ended, on a queue of their own. */
const CHILDREN = { name: "children" };
const COMMAND = { scheduleActivity: 1, startTimer: 3, complete: 4, cancelTimer: 6, recordMarker: 9, startChild: 11 };

export interface Changes {
  input(recorded): unknown;
  /** Whether the timers that were waiting run out now. That leaves a task on the queue, so such a workflow comes last. */
  timeIsUp: boolean;
}

/** Leaves the workflow running, at the point where its history ends. One at a time, and with no worker on its queue. */
export async function reenact(temporal: Client, { workflowId, history }, changes: Changes) {
  const service = temporal.workflowService;
  const { events } = historyFromJSON(history);
  const { workflowType, taskQueue, input, searchAttributes } = events[0].workflowExecutionStartedEventAttributes;
  const call = () => ({ namespace, taskQueue, workflowExecution: { workflowId }, requestId: randomUUID() });
  const fires = (timerId: string) =>
    events.some((event) => event.timerFiredEventAttributes?.timerId === timerId) || changes.timeIsUp;

  function commandFor(event) {
    const { scheduleActivity, startTimer, cancelTimer, recordMarker, startChild } = COMMAND;
    const {
      activityTaskScheduledEventAttributes: activity,
      timerStartedEventAttributes: timer,
      timerCanceledEventAttributes: canceled,
      markerRecordedEventAttributes: marker,
      startChildWorkflowExecutionInitiatedEventAttributes: child,
    } = event;
    if (activity) return { commandType: scheduleActivity, scheduleActivityTaskCommandAttributes: activity };
    if (canceled) return { commandType: cancelTimer, cancelTimerCommandAttributes: canceled };
    if (marker) return { commandType: recordMarker, recordMarkerCommandAttributes: marker };
    if (timer) {
      const startToFireTimeout = fires(timer.timerId) ? msToTs(1) : timer.startToFireTimeout;
      return { commandType: startTimer, startTimerCommandAttributes: { ...timer, startToFireTimeout } };
    }
    if (!child) throw new Error(`Event ${event.eventId} of ${workflowId} is of a kind that cannot be reenacted yet`);
    const parked = { ...child, taskQueue: CHILDREN, inheritBuildId: false };
    return { commandType: startChild, startChildWorkflowExecutionCommandAttributes: parked };
  }

  async function answerTask(queue, answer: object) {
    const poll = () => service.pollWorkflowTaskQueue({ namespace, taskQueue: queue });
    const { taskToken } = await temporal.withDeadline(Date.now() + 60_000, poll);
    await service.respondWorkflowTaskCompleted({ namespace, taskToken, ...answer });
  }

  async function completeTask(completed) {
    const isItsCommand = (event) =>
      Object.values(event).some((field) => String(field?.workflowTaskCompletedEventId) === String(completed.eventId));
    const commands = events.filter(isItsCommand).map(commandFor);
    // Here children start at once, so a task that ran while they were starting is one with the next.
    if (commands.length === 0 && events[Number(completed.eventId)]?.childWorkflowExecutionStartedEventAttributes)
      return;
    const { sdkMetadata } = completed.workflowTaskCompletedEventAttributes;
    await answerTask(taskQueue, { commands, sdkMetadata });
  }

  async function awaitFromServer(event) {
    const ofItsKind = (list) => list.filter(({ eventType }) => eventType === event.eventType);
    const soFar = async () => ofItsKind((await temporal.workflow.getHandle(workflowId).fetchHistory()).events).length;
    await expect.poll(soFar).toBeGreaterThan(ofItsKind(events).indexOf(event));
  }

  const payloads = [
    defaultPayloadConverter.toPayload(changes.input(defaultPayloadConverter.fromPayload(input.payloads[0]))),
  ];
  await service.startWorkflowExecution({ ...call(), workflowId, workflowType, input: { payloads }, searchAttributes });
  for (const event of events) {
    if (event.workflowTaskCompletedEventAttributes) {
      await completeTask(event);
    } else if (event.workflowExecutionSignaledEventAttributes) {
      await service.signalWorkflowExecution({ ...event.workflowExecutionSignaledEventAttributes, ...call() });
    } else if (event.activityTaskCompletedEventAttributes) {
      const { result, scheduledEventId } = event.activityTaskCompletedEventAttributes;
      const { activityId } = events[Number(scheduledEventId) - 1].activityTaskScheduledEventAttributes;
      await service.respondActivityTaskCompletedById({ namespace, workflowId, activityId, result });
    } else if (event.childWorkflowExecutionCompletedEventAttributes) {
      const end = { commandType: COMMAND.complete, completeWorkflowExecutionCommandAttributes: {} };
      await answerTask(CHILDREN, { commands: [end] });
      await awaitFromServer(event);
    } else if (event.timerFiredEventAttributes || event.childWorkflowExecutionStartedEventAttributes) {
      await awaitFromServer(event);
    }
  }
}
