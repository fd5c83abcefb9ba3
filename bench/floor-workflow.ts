import { proxyLocalActivities } from "@temporalio/workflow";

const { note } = proxyLocalActivities<{ note(): Promise<void> }>({ startToCloseTimeout: "10 s" });

export async function bare(): Promise<void> {
  await note();
}
