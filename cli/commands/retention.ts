import { type Command, InvalidArgumentError } from "commander";
import type { RetentionPreview } from "../../domain/schemas/workspaces.js";
import { size } from "../bundles/format.js";
import { type CommonOptions, examples } from "../input/options.js";
import { count } from "../output/format.js";
import { advise, printResult } from "../output/print.js";
import { overseeingClient, personClient, requirePersonPresent } from "../session/session.js";

export function addRetentionCommand(workspace: Command): void {
  workspace
    .command("retention")
    .description("show or set how long quiet threads are kept")
    .argument("[days]", 'a number of days, or "off" to keep everything', daysOrOff)
    .option("--yes", "set it; without this, only show what would go")
    .addHelpText(
      "after",
      examples("constellation workspace retention 90", "constellation workspace retention 90 --yes"),
    )
    .action(retention);
}

function daysOrOff(typed: string): number | "off" {
  if (typed.trim().toLowerCase() === "off") return "off";
  const days = Number(/^(\d{1,5}) ?(?:d|days?)?$/i.exec(typed.trim())?.[1]);
  if (days > 0) return days;
  throw new InvalidArgumentError('Give a number of days, such as 90, or "off".');
}

async function retention(days: number | "off" | undefined, options: CommonOptions & { yes?: boolean }): Promise<void> {
  if (days === undefined) {
    const { retentionDays } = await (await overseeingClient(options)).workspace();
    return printResult(options, { retentionDays }, describeSetting(retentionDays));
  }
  if (options.yes || days === "off") requirePersonPresent("Changing the retention", "decides what is deleted for good");
  const client = await personClient(options);
  const preview = days === "off" ? undefined : await client.previewRetention(days);
  if (preview && !options.yes) {
    await printResult(options, { applied: false, preview }, describePreview(preview));
    return advise(options, `Nothing was changed. To set it: constellation workspace retention ${days} --yes`);
  }
  const { retentionDays } = await client.updateWorkspace({ retentionDays: preview?.days ?? null });
  const text = [preview && describePreview(preview), describeSetting(retentionDays)].filter(Boolean).join("\n");
  await printResult(options, { applied: true, retentionDays, preview }, text);
}

function describeSetting(days: number | null): string {
  if (days === null) return "Retention is off: everything is kept.";
  return `Threads are deleted once they have been quiet for ${count(days, "day")}. The server looks every hour.`;
}

function describePreview({ days, threads, messages, bundles, bundleBytes, keptThreads }: RetentionPreview): string {
  return [
    `A retention of ${count(days, "day")} deletes ${count(threads, "thread")} now, with ${count(messages, "message")} and ${count(bundles, "bundle")} (${size(bundleBytes)}).`,
    `Kept, though as old, because something there is pending, open or unfinished: ${count(keptThreads, "thread")}.`,
    "It applies to private conversations that you may not read too; those are not counted.",
  ].join("\n");
}
