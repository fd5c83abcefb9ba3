import { posix } from "node:path";
import contentDisposition from "content-disposition";
import { validatorCompiler } from "fastify-type-provider-zod";
import { z } from "zod";
import { BundleReceipt, Manifest, NewBundle } from "../../domain/schemas/bundles.js";
import {
  ChannelParams,
  IdempotencyHeader,
  IdParams,
  PageQuery,
  pageOf,
  Storable,
  TypedName,
} from "../../domain/schemas/common.js";
import { listBundles, readBundleFile, readManifest, shareBundle } from "../../store/bundles.js";
import { accessChannel } from "../../store/channels.js";
import { BundleIntake } from "../bundles/intake.js";
import type { App, Context } from "../context.js";

export async function bundleRoutes(app: App, { asCaller, courier, sendRate }: Context): Promise<void> {
  const tags = ["Bundles"];
  const intake = new BundleIntake();
  app.addHook("onClose", () => intake.close());
  // The intake reads, parses and validates the body, away from the main thread.
  app.removeAllContentTypeParsers();
  app.addContentTypeParser("application/json", async () => ({}));

  app.post(
    "/channels/:name/bundles",
    {
      schema: {
        tags,
        summary: "Share a title, notes and files, as a message in the channel",
        params: ChannelParams,
        headers: IdempotencyHeader,
        body: NewBundle,
        response: { 201: BundleReceipt },
      },
      validatorCompiler: (route) => (route.httpPart === "body" ? () => true : validatorCompiler(route as never)),
    },
    async (request, reply) => {
      const { actor, params, headers } = request;
      // A mistyped channel is refused before the upload is read.
      await asCaller(request, (tx) => accessChannel(tx, params.name));
      const share = { channel: params.name, idempotencyKey: headers["idempotency-key"] };
      const receipt = await intake.receive(request.raw, (prepared) =>
        courier.send(actor.workspaceId, (tx) => shareBundle(tx, actor, { ...share, prepared }, sendRate)),
      );
      return reply.code(201).send(receipt as BundleReceipt);
    },
  );

  app.get(
    "/bundles",
    {
      schema: {
        tags,
        summary: "Manifests, newest first",
        querystring: PageQuery.extend({ channel: TypedName.optional() }),
        response: { 200: pageOf(Manifest) },
      },
    },
    (request) => asCaller(request, (tx) => listBundles(tx, request.query)),
  );

  app.get(
    "/bundles/:id",
    {
      schema: {
        tags,
        summary: "The manifest; a bundle has the id of its message",
        params: IdParams,
        response: { 200: Manifest },
      },
    },
    (request) => asCaller(request, (tx) => readManifest(tx, request.params.id)),
  );

  app.get(
    "/bundles/:id/files/*",
    {
      schema: {
        tags,
        summary: "One file's bytes, as an attachment",
        params: IdParams.extend({ "*": Storable.describe("The path in the manifest") }),
        response: {
          200: { description: "The file", content: { "application/octet-stream": { schema: z.any() } } },
        },
      },
    },
    async (request, reply) => {
      const { path, content } = await asCaller(request, (tx) =>
        readBundleFile(tx, request.params.id, request.params["*"]),
      );
      const name = posix.basename(path);
      // Clients disagree about bytes above ASCII in a header, so those go in `filename*` only.
      const disposition = contentDisposition(name, { fallback: name.replace(/[^ -~]/gu, "_") });
      return reply
        .type("application/octet-stream")
        .header("content-disposition", disposition)
        .header("content-security-policy", "sandbox; default-src 'none'")
        .send(content);
    },
  );
}
