import type { Command } from "commander";
import { examples } from "../input/options.js";
import { adviseOnPage, type PagingOptions, readPages, withPaging } from "../input/paging.js";
import { table } from "../output/format.js";
import { printResult } from "../output/print.js";
import { bareName, overseeingClient } from "../session/session.js";

export function addAuditCommand(program: Command): void {
  withPaging(program.command("audit"))
    .description("show who did what, newest first")
    .option("--actor <name>", "only this person or agent")
    .option("--action <action>", "only this kind of action")
    .addHelpText(
      "after",
      examples("constellation audit --actor ada-laptop", "constellation audit --all --json > audit.json"),
    )
    .action(async (options: PagingOptions & { actor?: string; action?: string }) => {
      const client = await overseeingClient(options);
      const filter = { actor: options.actor && bareName(options.actor), action: options.action };
      const page = await readPages(options, (paging) => client.audit({ ...filter, ...paging }));
      const rows = page.items.map(({ at, action, agent, person, target, invite, detail }) => [
        at.replace(/\.\d+/, ""),
        [person, agent].filter(Boolean).join("/") || "(server)",
        action,
        invite?.label ? `${target} (${invite.label})` : target,
        Object.keys(detail).length > 0 ? JSON.stringify(detail) : "",
      ]);
      await printResult(options, page, table(["WHEN", "WHO", "ACTION", "TARGET", "DETAIL"], rows));
      adviseOnPage(options, page, "records");
    });
}
