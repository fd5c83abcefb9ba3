import { ConstellationError } from "../../domain/errors.js";
import { hashSecret, newId, newSlackCode } from "../../domain/ids.js";
import { NoContent } from "../../domain/schemas/common.js";
import { NewSlackCode, SlackChange, SlackCode, SlackStatus } from "../../domain/schemas/slack.js";
import { deleteUnusedCodes, insertCode, listLiveLinks, setPrivateText } from "../../store/slack/links.js";
import { recordAudit } from "../../store/workspaces/audit.js";
import { operation, type Scope } from "../operation.js";
import { endLinks } from "./codes.js";

const CODE_MINUTES = 10;

export const slackStatus = operation({
  route: "GET /me/slack",
  summary: "See a link to Slack",
  who: "person",
  output: SlackStatus,
  run: statusOf,
});

export const createSlackCode = operation({
  route: "POST /me/slack/code",
  summary: "Link a Slack account",
  description:
    "Whoever sends the code to the Slack app decides as you from then on. The link is among your tokens, and expires " +
    "no later than the one that makes the code.",
  who: "person",
  locksRoster: true,
  body: NewSlackCode,
  output: SlackCode,
  status: 201,
  async run({ tx, actor, services }, { body: { privateText }, origin = "" }) {
    if (!services.hasSlack)
      throw new ConstellationError(
        "no_slack",
        'This server is not connected to Slack. Whoever runs it starts with "constellation slack setup".',
      );
    const code = newSlackCode();
    await deleteUnusedCodes(tx, actor.id);
    const fields = { id: newId(), hash: hashSecret(code), minutes: CODE_MINUTES, origin, privateText };
    return { code, expiresAt: await insertCode(tx, actor, fields) };
  },
});

export const updateSlack = operation({
  route: "PATCH /me/slack",
  summary: "Choose whether private text goes to Slack",
  description: "Turning it off also takes such text out of the messages that are there.",
  who: "person",
  body: SlackChange,
  output: SlackStatus,
  async run(scope, { body }) {
    const { tx, actor } = scope;
    const [link] = await listLiveLinks(tx, actor.id);
    if (!link)
      throw new ConstellationError("not_found", 'You have no Slack account linked. Run "constellation slack link".');
    await setPrivateText(tx, link.id, body.privateText);
    await recordAudit(tx, actor, "slack.update", actor.id, body);
    return statusOf(scope);
  },
});

export const unlinkSlack = operation({
  route: "DELETE /me/slack",
  summary: "Unlink a Slack account",
  description: "The bridge's messages there lose their text and their buttons.",
  who: "person",
  locksRoster: true,
  output: NoContent,
  status: 204,
  async run({ tx, actor }) {
    await deleteUnusedCodes(tx, actor.id);
    await endLinks(tx, actor, await listLiveLinks(tx, actor.id));
  },
});

async function statusOf({ tx, actor, services }: Scope): Promise<SlackStatus> {
  const [link = null] = await listLiveLinks(tx, actor.id);
  return SlackStatus.parse({ available: services.hasSlack, link });
}
