import { z } from "zod";
import { type PreparedBundle, prepareBundle } from "../../domain/bundles.js";
import { ConstellationError } from "../../domain/errors.js";
import { normalizeBundlePath } from "../../domain/paths.js";
import { withRemedy } from "../../domain/remedies.js";
import { BundleReceipt, Manifest, NewBundle } from "../../domain/schemas/bundles.js";
import { ChannelPageQuery, pageOf } from "../../domain/schemas/common.js";
import { ReplyTo } from "../../domain/schemas/messages.js";
import { listBundles, readBundleFile, readManifest } from "../../store/bundles/bundles.js";
import { findMessage } from "../../store/messages/read.js";
import { accessChannel, accessMessage, channelIdFilter } from "../access/lookup.js";
import { noteReading } from "../messages/reading.js";
import { aimOf } from "../messages/reply-to.js";
import { type Destination, type Outgoing, sendMessage } from "../messages/send.js";
import { operation, type Scope } from "../operation.js";
import { share } from "./share.js";

const SHARING = {
  who: "any token",
  idempotent: true,
  posts: true,
  carried: "upload",
  body: NewBundle.transform(prepareBundle),
  output: BundleReceipt,
  status: 201,
} as const;

export const shareBundle = operation({
  ...SHARING,
  route: "POST /channels/:name/bundles",
  summary: "Share a title, notes and files, as a message in the channel",
  admit: (scope, { name }) => accessChannel(scope, name),
  run: async (scope, { params, body, idempotencyKey }) =>
    shareTo(scope, { channel: await accessChannel(scope, params.name) }, body, { idempotencyKey }),
});

export const replyWithBundle = operation({
  ...SHARING,
  route: "POST /threads/:id/bundles",
  summary: "Share a bundle as a reply in the thread of this message",
  query: z.object({ replyTo: ReplyTo.optional() }),
  admit: (scope, { id }) => accessMessage(scope, id),
  async run(scope, { params, query, body, idempotencyKey }) {
    const to = await accessMessage(scope, params.id);
    return shareTo(scope, to, body, { ...(await aimOf(scope, to, query.replyTo)), idempotencyKey });
  },
});

export const bundles = operation({
  route: "GET /bundles",
  summary: "Manifests, newest first",
  who: "participant",
  query: ChannelPageQuery,
  output: pageOf(Manifest),
  async run(scope, { query }) {
    const page = await listBundles(scope.tx, scope.actor, query, await channelIdFilter(scope, query.channel));
    await noteReading(scope, page.items);
    return page;
  },
});

export const bundle = operation({
  route: "GET /bundles/:id",
  summary: "The manifest; a bundle has the id of its message",
  who: "participant",
  output: Manifest,
  async run(scope, { params: { id } }) {
    const { tx, actor } = scope;
    const manifest = (await findMessage(tx, actor, id)) && (await readManifest(tx, id));
    if (!manifest) {
      const outside = `in a private channel that ${actor.name} is not in`;
      const asOwner = actor.kind === "agent" ? " An owner who is in that channel can add --as-person." : "";
      throw withRemedy("not_found", `No bundle has this id, or it was retracted, or it is ${outside}.${asOwner}`, {
        action: "list_bundles",
      });
    }
    await noteReading(scope, [manifest]);
    return manifest;
  },
});

export const bundleFile = operation({
  route: "GET /bundles/:id/files/*",
  summary: "One file's bytes, as an attachment",
  who: "participant",
  carried: "download",
  output: z.custom<Uint8Array>(),
  async run({ tx, actor }, { params }) {
    const path = normalizeBundlePath(params["*"]);
    const content = (await findMessage(tx, actor, params.id)) && (await readBundleFile(tx, params.id, path));
    if (content) return content;
    throw new ConstellationError(
      "not_found",
      "No bundle has this id and a file at this path. Its manifest lists the paths.",
    );
  },
});

function shareTo(
  scope: Scope,
  to: Destination,
  prepared: PreparedBundle,
  terms: Partial<Outgoing>,
): Promise<BundleReceipt> {
  return share(scope, prepared, (outgoing) => sendMessage(scope, to, { ...outgoing, ...terms }));
}
