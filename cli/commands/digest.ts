import type { Command } from "commander";
import { asPerson, type CommonOptions, examples } from "../input/options.js";
import { momentIn } from "../input/times.js";
import { formatDigest } from "../output/digest.js";
import { printResult } from "../output/print.js";
import { channelFilter } from "../session/channels.js";
import { personsView, readingClient } from "../session/session.js";

interface DigestOptions extends CommonOptions {
  since?: string;
  channel?: string;
  all?: boolean;
}

export function addDigestCommand(program: Command): void {
  program
    .command("digest")
    .description("show what needs you, then what happened")
    .option("--since <when>", "such as 12h, 18:00 or 2030-01-31 (default: 24h)", momentIn("past"))
    .option("--channel <name>", "only this channel")
    .option("--all", "do not shorten it to one screen")
    .addOption(asPerson().hideHelp())
    .addHelpText("after", examples("constellation digest", "constellation digest --since 18:00 --channel billing"))
    .action(async (options: DigestOptions) => {
      const client = await readingClient(personsView(options));
      const digest = await client.digest({
        since: options.since,
        channel: await channelFilter(client, options.channel),
      });
      await printResult(options, digest, formatDigest(digest, options.all === true));
    });
}
