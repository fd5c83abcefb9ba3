import type { Command } from "commander";
import { ConstellationError } from "../../domain/errors.js";
import { asPerson, type CommonOptions, examples } from "../input/options.js";
import { columns } from "../output/format.js";
import { advise, printResult } from "../output/print.js";
import { hasExplicitToken, listingClient } from "../session/session.js";

export function addWhoamiCommand(program: Command): void {
  program
    .command("whoami")
    .description("show who commands act as here, and in which workspace")
    .addOption(asPerson())
    .addHelpText("after", examples("constellation whoami", "constellation whoami --json | jq -r .name"))
    .action(async (options: CommonOptions) => {
      const client = await listingClient(options);
      const [me, workspace] = await Promise.all([client.me(), client.workspace().catch(unlessPostOnly)]);
      const rows = [
        me.kind === "agent"
          ? ["Agent", `${me.display}${me.paused ? " (paused)" : ""}`]
          : ["Person", `${me.display} (${me.role})`],
        ["Mention", `@${me.name}`],
        ...(workspace
          ? [
              ["Workspace", workspace.name],
              ["Limits", `${workspace.loopCap} hops, ${workspace.unattendedLimit} messages unattended`],
            ]
          : [["Token", "post only"]]),
        ["Server", client.url],
      ];
      await printResult(
        options,
        { ...me, workspace, postOnly: workspace ? undefined : true, url: client.url },
        columns(rows).join("\n"),
      );
      if (me.kind === "person" && !options.asPerson && !hasExplicitToken()) {
        advise(options, "This machine has no working agent here, so only a person's commands run.");
      }
    });
}

/** Every other token may read its workspace. */
function unlessPostOnly(error: unknown): null {
  if (error instanceof ConstellationError && error.code === "forbidden") return null;
  throw error;
}
