import type { Command } from "commander";
import { type CommonOptions, examples } from "../cli/options.js";
import { printResult } from "../cli/output/print.js";

/** Each loads its code only when it runs, so that client commands load neither Temporal nor the server. */
export function addServerCommands(program: Command): void {
  program.commandsGroup("Server:");

  program
    .command("up")
    .description("run everything in the foreground: Postgres, Temporal, the API and a worker")
    .addHelpText("after", examples("constellation up", "CONSTELLATION_PORT=8000 constellation up"))
    .action(async (options: CommonOptions) => (await import("./up.js")).up(options));

  program
    .command("serve")
    .description("run the API alone, against DATABASE_URL and TEMPORAL_ADDRESS")
    .action(async () => (await import("./serve.js")).serve());

  program
    .command("worker")
    .description("run a worker alone, against DATABASE_URL and TEMPORAL_ADDRESS")
    .action(async () => (await import("./work.js")).work());

  program
    .command("migrate")
    .description("bring the database at DATABASE_URL up to date")
    .action(async (options: CommonOptions) => {
      const [{ migrate }, { readConfig, requireDatabaseUrl }] = await Promise.all([
        import("../store/migrate.js"),
        import("./config.js"),
      ]);
      const applied = await migrate(requireDatabaseUrl(readConfig()));
      await printResult(options, { applied }, `The database is up to date; migrations applied: ${applied}.`);
    });
}
