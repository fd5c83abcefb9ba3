import { type Command, Option } from "commander";
import type { GetOptions, ShareOptions } from "../bundles/actions.js";
import { asPerson, examples } from "../input/options.js";
import { type PagingOptions, withPaging } from "../input/paging.js";

// Loaded late, so that other commands do not pay for the redaction rules.
const actions = (): Promise<typeof import("../bundles/actions.js")> => import("../bundles/actions.js");

const SHARE_EXAMPLE = 'constellation bundle share billing --title "Invoice rewrite, half done" --file src/invoice.ts';

export function addBundleCommands(program: Command): void {
  const bundle = program
    .command("bundle")
    .description("hand work over: notes, files and uncommitted changes")
    .addHelpText(
      "after",
      examples(SHARE_EXAMPLE, "constellation bundle get k7m2xq4d9a3f", "constellation bundle list"),
    );

  bundle
    .command("share")
    .description("publish files or a diff, with notes, in a channel")
    .argument("<channel>")
    .requiredOption("--title <text>", "what this is, in one line")
    .option("--notes <text>", "what is done, what is left and what to know; @mentions work")
    .addOption(
      new Option("--notes-file <path>", "read the notes from a file, or - for standard input").conflicts("notes"),
    )
    .option("--file <path...>", "files, or folders without what .gitignore names")
    .option("--diff", "add the uncommitted changes, untracked files too, as a patch for `git apply`")
    .addOption(asPerson())
    .addHelpText(
      "after",
      examples(
        SHARE_EXAMPLE,
        'constellation bundle share billing --title "Over to @bob-desk" --notes-file HANDOFF.md --diff',
      ),
    )
    .action(async (channel: string, options: ShareOptions) => (await actions()).share(channel, options));

  bundle
    .command("get")
    .description("show a bundle's notes and list of files, or fetch the files")
    .argument("<id>")
    .argument("[path...]", "only these files or folders of the bundle")
    .option("--files", "print the files' contents")
    .option("--out <dir>", "write the files into this folder")
    .option("--force", "with --out, overwrite files that are there")
    .addOption(asPerson())
    .addHelpText(
      "after",
      examples(
        "constellation bundle get k7m2xq4d9a3f",
        "constellation bundle get k7m2xq4d9a3f --files src/invoice.ts",
        "constellation bundle get k7m2xq4d9a3f --out ../handoff && git apply ../handoff/uncommitted.patch",
      ),
    )
    .action(async (id: string, paths: string[], options: GetOptions) => (await actions()).get(id, paths, options));

  withPaging(bundle.command("list"))
    .description("list bundles, newest first")
    .argument("[channel]")
    .addOption(asPerson())
    .addHelpText("after", examples("constellation bundle list", "constellation bundle list billing"))
    .action(async (channel: string | undefined, options: PagingOptions) => (await actions()).list(channel, options));
}
