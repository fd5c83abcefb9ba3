import { confirmationCode, confirms, requireProvider } from "../../domain/accounts.js";
import { requireRankOver } from "../../domain/actor.js";
import { ConstellationError } from "../../domain/errors.js";
import { hashSecret, newInviteCode } from "../../domain/ids.js";
import { Account, LoginConfirmation, LoginRequest, OwnSignIn } from "../../domain/schemas/accounts.js";
import { NoContent, PageQuery, pageOf } from "../../domain/schemas/common.js";
import { deleteAccount, findAccount, listAccounts } from "../../store/access/accounts.js";
import { findCode, findWorkspaceOfCode } from "../../store/access/invites.js";
import { readTokenEnd } from "../../store/access/tokens.js";
import { recordAudit } from "../../store/workspaces/audit.js";
import { storeLink } from "../access/codes.js";
import { accessPerson } from "../access/lookup.js";
import { openOperation, operation } from "../operation.js";
import { isRequired, requireOwnToken } from "./requirement.js";

export const ownSignIn = operation({
  route: "GET /me/sign-in",
  summary: "See your company account, and when your sign-in ends",
  who: "person",
  output: OwnSignIn,
  run: async ({ tx, actor, services: { issuer } }) => ({
    issuer: issuer ?? null,
    required: await isRequired(tx),
    account: (await findAccount(tx, issuer, actor.id)) ?? null,
    endsAt: await readTokenEnd(tx, actor.tokenId),
  }),
});

export const accounts = operation({
  route: "GET /accounts",
  summary: "List linked company accounts: your own, or for an admin all",
  who: "person",
  query: PageQuery,
  output: pageOf(Account),
  run: ({ tx, actor, services }, { query }) => listAccounts(tx, actor, services.issuer, query),
});

export const unlinkAccount = operation({
  route: "DELETE /participants/:id/account",
  summary: "Unlink a company account",
  description: "Another person's takes an admin. It ends no token.",
  who: "person",
  locksRoster: true,
  output: NoContent,
  status: 204,
  async run(scope, { params }) {
    const { tx, actor } = scope;
    const person = await accessPerson(scope, params.id);
    requireOwnToken(actor, "unlink a company account");
    if (person.id !== actor.id) requireRankOver(actor, person, `unlink the company account of ${person.name}`);
    else if (await isRequired(tx)) {
      throw new ConstellationError(
        "forbidden",
        "This workspace requires company sign-in. To change your account, ask an admin to unlink it.",
      );
    }
    if (!(await deleteAccount(tx, person.id)))
      throw new ConstellationError("not_found", `${person.name} has no company account linked.`);
    await recordAudit(tx, actor, "account.unlink", person.id);
  },
});

// Nothing is stored until a person confirms, so a stranger can fill no table. The request is the hash of the machine's
// code, and confirming it stores that as the person's own sign-in link.

export const requestLogin = openOperation({
  route: "POST /logins",
  summary: "Ask to sign a machine in through a browser",
  description: "Then try `code` at POST /invites/preview until it is known, and use it at POST /invites/accept.",
  who: "anyone",
  output: LoginRequest,
  async run({ confirmationKey }, { origin = "" }) {
    const key = requireProvider(confirmationKey);
    const code = newInviteCode();
    const request = hashSecret(code);
    return { code, request, url: `${origin}/sign-in#${request}`, confirmation: confirmationCode(key, request) };
  },
});

export const confirmLogin = operation({
  route: "POST /me/logins",
  summary: "Let a machine sign in as you",
  who: "person",
  locksRoster: true,
  body: LoginConfirmation,
  output: NoContent,
  status: 204,
  async vet({ db, confirmationKey }, { body: { request, confirmation } }) {
    if (!confirms(confirmation, confirmationCode(requireProvider(confirmationKey), request))) {
      throw new ConstellationError(
        "sign_in_refused",
        "That is not the code of this request. Type the one that your terminal shows under this page's address.",
      );
    }
    if (await findWorkspaceOfCode(db, request)) throw alreadyConfirmed();
  },
  async run({ tx, actor }, { body }) {
    if (await findCode(tx, { hash: body.request })) throw alreadyConfirmed();
    await storeLink(tx, actor, actor, body.request);
  },
});

function alreadyConfirmed(): ConstellationError {
  return new ConstellationError("wrong_state", "This request was already confirmed. Look at your terminal.");
}
