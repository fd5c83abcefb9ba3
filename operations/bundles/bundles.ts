import { z } from "zod";
import { type PreparedBundle, prepareBundle } from "../../domain/bundles.js";
import { ConstellationError } from "../../domain/errors.js";
import { normalizeBundlePath } from "../../domain/paths.js";
import { withRemedy } from "../../domain/remedies.js";
import { BundleReceipt, Manifest, NewBundle } from "../../domain/schemas/bundles.js";
import { ChannelPageQuery, pageOf } from "../../domain/schemas/common.js";
import { listBundles, readBundleFile, readManifest } from "../../store/bundles/bundles.js";
import { findMessage } from "../../store/messages/read.js";
import { accessChannel, accessMessage, channelIdFilter } from "../access/lookup.js";
import { type Destination, sendMessage } from "../messages/send.js";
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
    shareTo(scope, { channel: await accessChannel(scope, params.name) }, body, idempotencyKey),
});

export const replyWithBundle = operation({
  ...SHARING,
  route: "POST /threads/:id/bundles",
  summary: "Share a bundle as a reply in the thread of this message",
  admit: (scope, { id }) => accessMessage(scope, id),
  run: async (scope, { params, body, idempotencyKey }) =>
    shareTo(scope, await accessMessage(scope, params.id), body, idempotencyKey),
});

export const bundles = operation({
  route: "GET /bundles",
  summary: "Manifests, newest first",
  who: "participant",
  query: ChannelPageQuery,
  output: pageOf(Manifest),
  run: async (scope, { query }) =>
    listBundles(scope.tx, scope.actor, query, await channelIdFilter(scope, query.channel)),
});

export const bundle = operation({
  route: "GET /bundles/:id",
  summary: "The manifest; a bundle has the id of its message",
  who: "participant",
  output: Manifest,
  async run({ tx, actor }, { params: { id } }) {
    const manifest = (await findMessage(tx, actor, id)) && (await readManifest(tx, id));
    if (manifest) return manifest;
    throw withRemedy("not_found", "No bundle in this workspace has this id, or it was retracted.", {
      action: "list_bundles",
    });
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
  idempotencyKey?: string,
): Promise<BundleReceipt> {
  return share(scope, prepared, (outgoing) => sendMessage(scope, to, { ...outgoing, idempotencyKey }));
}
