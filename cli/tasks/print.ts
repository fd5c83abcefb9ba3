import type { Task, TaskReceipt } from "../../domain/schemas/tasks.js";
import type { CommonOptions } from "../input/options.js";
import { advise, printResult } from "../output/print.js";
import { receiptWarnings } from "../output/receipt.js";
import { safeLine } from "../output/safe-text.js";
import { formatTaskState } from "../output/tasks.js";

export function printState(options: CommonOptions, task: Task): Promise<void> {
  return printResult(options, task, formatTaskState(task));
}

export async function printReceipt(options: CommonOptions, receipt: TaskReceipt, warnings: string[]): Promise<void> {
  await printResult(options, receipt, formatTaskState(receipt.task));
  for (const warning of [...receiptWarnings(receipt), ...warnings.map(safeLine)]) advise(options, warning);
}
