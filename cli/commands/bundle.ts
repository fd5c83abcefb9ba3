import { type Command, Option } from "commander";
import type { ApplyOptions, GetOptions, ShareOptions } from "../bundles/actions.js";
import { asPerson, examples } from "../input/options.js";
import { type PagingOptions, withPaging } from "../input/paging.js";

// Loaded late, so that other commands do not pay for the redaction rules.
const actions = (): Promise<typeof import("../bundles/actions.js")> => import("../bundles/actions.js");

const SHARE_EXAMPLE = 'constellation bundle share billing --title "Invoice rewrite, half done" --diff';
const APPLY_EXAMPLE = "constellation bundle apply k7m2xq4d9a3f";

/** The options that say what a bundle holds. */
export function withBundleContents(command: Command): Command {
  return command
    .option("--diff", "the commits that are not pushed, and the uncommitted changes with untracked files")
    .option("--base <ref>", "as --diff, with the commits after this one")
    .option("--file <path...>", "files, or folders without what .gitignore names")
    .option("--exclude <glob...>", "leave these paths out, written as in .gitignore");
}

export function addBundleCommands(program: Command): void {
  const bundle = program
    .command("bundle")
    .description("hand work over: notes, commits, uncommitted changes and files")
    .addHelpText("after", examples(SHARE_EXAMPLE, APPLY_EXAMPLE, "constellation bundle list"));

  withBundleContents(bundle.command("share"))
    .description("publish your work or files, with notes, in a channel or thread")
    .argument("[channel]")
    .option("--thread <id>", "as a reply in the thread of this message")
    .requiredOption("--title <text>", "what this is, in one line")
    .option("--notes <text>", "what is done, what is left and what to know; @mentions work")
    .addOption(
      new Option("--notes-file <path>", "read the notes from a file, or - for standard input").conflicts("notes"),
    )
    .addOption(asPerson())
    .addHelpText(
      "after",
      examples(
        SHARE_EXAMPLE,
        'constellation bundle share billing --title "Over to @bob-desk" --notes-file HANDOFF.md --file src/invoice.ts',
        'constellation bundle share --thread p4c8rw2n6h1e --title "The fix" --base origin/main --exclude .npmrc',
      ),
    )
    .action(async (channel: string | undefined, options: ShareOptions) => (await actions()).share(channel, options));

  bundle
    .command("apply")
    .description("bring a bundle's commits and uncommitted changes into this checkout")
    .argument("<id>")
    .option("--branch <name>", "onto a new branch, just as the sender has it, instead of merging into this one")
    .option("--with-markers", "accept [redacted:…] where the work adds a credential")
    .addOption(asPerson())
    .addHelpText("after", examples(APPLY_EXAMPLE, `${APPLY_EXAMPLE} --branch invoices`))
    .action(async (id: string, options: ApplyOptions) => (await actions()).apply(id, options));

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
        "constellation bundle get k7m2xq4d9a3f --out ../handoff",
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
