import type { Command } from "commander";
import { type CommonOptions, examples } from "../cli/input/options.js";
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
        import("../store/database/migrate.js"),
        import("./config.js"),
      ]);
      const applied = await migrate(requireDatabaseUrl(readConfig()));
      await printResult(options, { applied }, `The database is up to date; migrations applied: ${applied}.`);
    });

  program
    .command("backup")
    .description("save the server's data in one private file, whether or not it is running")
    .argument("[file]", "a new file, or a folder for it; by default the current folder")
    .addHelpText("after", examples("constellation backup", "constellation backup /mnt/backups"))
    .action(async (file: string | undefined, options: CommonOptions) =>
      (await import("./backup/backup.js")).backup(file, options),
    );

  program
    .command("restore")
    .description("bring a backup back, into this home folder or the database at DATABASE_URL")
    .argument("<file>")
    .option("--force", "replace the data that is there")
    .addHelpText("after", examples("constellation restore team.backup && constellation up"))
    .action(async (file: string, options: CommonOptions) =>
      (await import("./backup/restore.js")).restore(file, options),
    );

  program
    .command("doctor")
    .description("check each part on this machine, and say how to mend what is wrong")
    .addHelpText("after", examples("constellation doctor", "constellation doctor --json"))
    .action(async (options: CommonOptions) => (await import("./doctor/doctor.js")).doctor(options));
}
