import type { Command } from "commander";
import { type CommonOptions, examples } from "../input/options.js";
import { openBrowser } from "../joining/browser.js";
import { printJoinLink } from "../joining/join-link.js";
import { until } from "../output/format.js";
import { advise, printResult } from "../output/print.js";
import { bareName, personClient, requirePersonPresent } from "../session/session.js";

export function addLinkCommands(program: Command): void {
  program
    .command("link")
    .description("print a link that signs you in on another machine")
    .argument("[person]", "as an admin: someone who lost their token; using it ends their other sign-ins")
    .addHelpText(
      "after",
      examples("constellation link       # then `constellation login URL` over there", "constellation link bob"),
    )
    .action(async (person: string | undefined, options: CommonOptions) => {
      requirePersonPresent("Making a sign-in link");
      const client = await personClient(options);
      const name = person === undefined ? undefined : bareName(person);
      const own = name === undefined || name === (await client.me()).name;
      const issued = await client.createLink(own ? undefined : name);
      await printJoinLink(options, issued, own ? "On the other machine, run" : `Send it to ${name} alone, who runs`);
      if (own) return;
      advise(
        options,
        `Using it revokes the other tokens of ${name}, and takes them and their agents out of their private channels and ` +
          "direct conversations. Those that nobody else is in come back only through `recover --restore`, by whoever runs the server. " +
          "The audit trail names you both. A link that they make themselves does none of this.",
      );
    });

  program
    .command("open")
    .description("open the web page, signed in as you")
    .option("--no-browser", "only print the link")
    .addHelpText("after", examples("constellation open"))
    .action(async (options: CommonOptions & { browser: boolean }) => {
      requirePersonPresent("Opening the web page as a person");
      const client = await personClient(options);
      const issued = await client.createLink();
      // The address this machine reaches the server by, which the public one may not be.
      const url = `${client.url}/join#${encodeURIComponent(issued.code)}`;
      await printResult(options, { ...issued, url }, url);
      advise(options, `This link signs you in once, and ends ${until(issued.expiresAt)}.`);
      if (options.browser) await openBrowser(url);
    });
}
