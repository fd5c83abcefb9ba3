import { randomUUID } from "node:crypto";
import { createWriteStream, existsSync } from "node:fs";
import { rename, rm } from "node:fs/promises";
import { resolve } from "node:path";
import { pipeline } from "node:stream/promises";
import type { Command } from "commander";
import { CliError } from "../failures/errors.js";
import { asPerson, type CommonOptions, examples } from "../input/options.js";
import { count } from "../output/format.js";
import { printRaw, printResult } from "../output/print.js";
import { safeJson, safeLine } from "../output/safe-text.js";
import { readingClient, whoeverTypes } from "../session/session.js";

export function addExportCommand(program: Command): void {
  program
    .command("export")
    .description("save all that you may read, with the bundles' files, as JSON lines")
    .argument("[file]", "a new file; by default standard output")
    .addOption(asPerson())
    .addHelpText("after", examples("constellation export team.jsonl", "constellation export | gzip > team.jsonl.gz"))
    .action(exportAll);
}

async function exportAll(typed: string | undefined, options: CommonOptions): Promise<void> {
  const client = await readingClient(whoeverTypes(options));
  const saved = { by: "", messages: 0, bundles: 0 };
  async function* lines(): AsyncGenerator<string> {
    for await (const line of client.export()) {
      if (line.type === "export") saved.by = line.data.by;
      if (line.type === "message") saved.messages++;
      if (line.type === "bundle") saved.bundles++;
      yield `${safeJson(line)}\n`;
    }
  }
  if (typed === undefined || typed === "-") {
    for await (const line of lines()) await printRaw(line);
    return;
  }
  const file = resolve(typed);
  await writeWhole(file, lines());
  const what = `${count(saved.messages, "message")} and ${count(saved.bundles, "bundle")}`;
  await printResult(options, { file, ...saved }, safeLine(`Saved what ${saved.by} may read, ${what}, in ${file}`));
}

/** The file appears whole or not at all, and only its owner can read it. */
async function writeWhole(file: string, lines: AsyncIterable<string>): Promise<void> {
  if (existsSync(file)) throw new CliError("file_exists", `${file} exists already. Choose another name.`);
  const draft = `${file}.${randomUUID().slice(0, 8)}.partial`;
  try {
    await pipeline(lines, createWriteStream(draft, { flags: "wx", mode: 0o600 }));
    await rename(draft, file);
  } catch (error) {
    const { syscall, code } = error as NodeJS.ErrnoException;
    if (!syscall) throw error;
    throw new CliError(
      "cannot_write",
      `${file} cannot be written (${code}). Choose a folder that exists and has room.`,
    );
  } finally {
    await rm(draft, { force: true });
  }
}
