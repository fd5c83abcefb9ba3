import type { Command } from "commander";
import { allPages } from "../../client/calls.js";
import type { ConstellationClient } from "../../client/client.js";
import { isUnauthenticated, isUnavailable } from "../../client/requester.js";
import type { InviteAcceptance, InvitePreview } from "../../domain/schemas/access.js";
import { machineLabel, readCredentials, type StoredSignIn, updateCredentials } from "../../home/credentials.js";
import { sameServer } from "../../home/server-url.js";
import { CliError } from "../failures/errors.js";
import { type CommonOptions, examples } from "../input/options.js";
import { confirmInBrowser } from "../joining/company.js";
import { parseJoinLink } from "../joining/join-link.js";
import { defaultHandle, enter, knownPerson } from "../joining/joining.js";
import { advise, printResult } from "../output/print.js";
import { safeLine } from "../output/safe-text.js";
import { hint } from "../session/hints.js";
import {
  chooseSignIn,
  connect,
  hasExplicitToken,
  requireFreeToLeave,
  serverUrl,
  storedPersonClient,
} from "../session/session.js";

export function addLoginCommands(program: Command): void {
  program
    .command("login")
    .description("sign in with an invite, a sign-in link or your company account, and register this machine's agent")
    .argument("[url]", "the link, or for company sign-in the server's address; by default the current server")
    .option("--handle <name>", "your name in the workspace; by default your user name")
    .option("--company", "accept the invite with your company account, also where that is not required")
    .option("--no-browser", "only print the address for company sign-in")
    .addHelpText(
      "after",
      examples(
        "constellation login 'https://agents.example.com/join#CODE'",
        "constellation login 'https://agents.example.com/join#CODE' --handle ada",
        "constellation login https://agents.example.com   # with your company account, through a browser",
      ),
    )
    .action(login);

  program
    .command("logout")
    .description("revoke and forget this machine's tokens for the workspace")
    .option("--local", "only forget them, when the server is gone")
    .addHelpText("after", examples("constellation logout", "constellation logout --workspace old-team --local"))
    .action(logout);
}

interface LoginOptions extends CommonOptions {
  handle?: string;
  company?: boolean;
  browser: boolean;
}

async function login(link: string | undefined, options: LoginOptions): Promise<void> {
  const { url, code } = parseJoinLink(link ?? (hasExplicitToken() ? serverUrl() : chooseSignIn(options).url));
  // Fails now, rather than after the link is spent, if the home folder cannot be written.
  await machineLabel();
  if (code === undefined) return loginThroughBrowser(url, options);
  const preview = await previewUsable(url, code);

  const isInvite = preview.handle === undefined;
  if (isInvite && (options.company || preview.account === "required"))
    return loginThroughBrowser(url, options, { code, handle: options.handle });
  const known = isInvite ? await knownPerson(url) : undefined;
  const handle = isInvite ? (options.handle ?? known?.name ?? (await defaultHandle())) : undefined;
  const signIn = await connect(url, known?.token)
    .acceptInvite({ code, handle })
    .catch(hint({ name_taken: "The invite still works: run this again with --handle NAME." }));
  await enter(url, signIn, options);
}

async function loginThroughBrowser(url: string, options: LoginOptions, invite?: InviteAcceptance): Promise<void> {
  const code = await confirmInBrowser(connect(url), options, invite);
  await previewUsable(url, code);
  await enter(url, await connect(url).acceptInvite({ code }), options, { keepAgent: true });
}

async function previewUsable(url: string, code: string): Promise<InvitePreview> {
  const preview = await connect(url).previewInvite(code);
  await requireFreeToLeave(readCredentials().signIns.filter(({ workspace }) => workspace.id === preview.workspace.id));
  await refuseToReplace(url, preview);
  return preview;
}

/** One workspace has one sign-in here, and replacing it would lose a token that still works. */
async function refuseToReplace(url: string, { workspace, handle }: InvitePreview): Promise<void> {
  const earlier = readCredentials().signIns.find((signIn) => signIn.workspace.id === workspace.id);
  if (!earlier) return;
  const me = await connect(earlier.url, earlier.person.token)
    .me()
    .catch(() => undefined);
  if (!me || (me.name === handle && sameServer(earlier.url, url))) return;
  throw new CliError(
    "already_signed_in",
    `This machine is already in "${safeLine(workspace.name)}" as ${me.name}, so the link was not used. ` +
      "To be someone else here, set CONSTELLATION_HOME to another folder, or run `constellation logout` first.",
  );
}

async function logout(options: CommonOptions & { local?: boolean }): Promise<void> {
  const signIn = chooseSignIn(options);
  const leave = async (): Promise<void> => {
    await requireFreeToLeave([signIn]);
    if (!options.local) await revokeTokens(signIn);
  };
  await leave().catch((error) => {
    // `--local` is for a server that is gone.
    if (options.local && isUnavailable(error)) return;
    hint({ unavailable: "To forget the tokens anyway, add --local." })(error);
  });
  await updateCredentials((credentials) => {
    credentials.signIns = credentials.signIns.filter(({ workspace }) => workspace.id !== signIn.workspace.id);
    if (credentials.current === signIn.workspace.id) credentials.current = credentials.signIns.at(-1)?.workspace.id;
  });
  const { workspace } = signIn;
  await printResult(options, { workspace, revoked: !options.local }, `Signed out of "${safeLine(workspace.name)}".`);
  advise(
    options,
    "To come back, get a link from `constellation link` on another machine of yours, from an admin, or from `constellation recover` on the server.",
  );
}

async function revokeTokens(signIn: StoredSignIn): Promise<void> {
  if (await revokeWith(storedPersonClient(signIn), signIn)) return;
  // Agents' tokens outlast their person's sign-in.
  for (const { token } of signIn.agents) await revokeWith(connect(signIn.url, token), signIn);
}

/** False if the client's own token has ended. */
async function revokeWith(client: ConstellationClient, signIn: StoredSignIn): Promise<boolean> {
  try {
    const tokens = await allPages((page) => client.tokens(page));
    const agents = tokens.filter(
      ({ participant, current }) => !current && signIn.agents.some(({ id }) => id === participant.id),
    );
    for (const { id } of [...agents, ...tokens.filter(({ current }) => current)])
      await client.revokeToken(id, { invites: "keep" });
    return true;
  } catch (error) {
    if (!isUnauthenticated(error)) throw error;
    return false;
  }
}
