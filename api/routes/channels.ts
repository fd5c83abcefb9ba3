import { Channel, ChannelChange, MembershipChange, NewChannel } from "../../domain/schemas/channels.js";
import { ChannelParams, PageQuery, pageOf } from "../../domain/schemas/common.js";
import { createChannel, join, leave, listChannels, setTopic } from "../../store/channels.js";
import type { App, Context } from "../context.js";

export async function channelRoutes(app: App, { asCaller }: Context): Promise<void> {
  const tags = ["Channels"];
  const params = ChannelParams;

  app.post(
    "/channels",
    { schema: { tags, summary: "Create a channel and join it", body: NewChannel, response: { 201: Channel } } },
    async (request, reply) =>
      reply.code(201).send(await asCaller(request, (tx, actor) => createChannel(tx, actor, request.body))),
  );

  app.get(
    "/channels",
    { schema: { tags, summary: "List channels", querystring: PageQuery, response: { 200: pageOf(Channel) } } },
    (request) => asCaller(request, (tx, actor) => listChannels(tx, actor, request.query)),
  );

  app.patch(
    "/channels/:name",
    { schema: { tags, summary: "Set the topic", params, body: ChannelChange, response: { 200: Channel } } },
    (request) => asCaller(request, (tx, actor) => setTopic(tx, actor, request.params.name, request.body.topic)),
  );

  app.post(
    "/channels/:name/join",
    {
      schema: {
        tags,
        summary: "Receive the channel's messages from now on",
        params,
        body: MembershipChange,
        response: { 200: Channel },
      },
    },
    (request) => asCaller(request, (tx, actor) => join(tx, actor, request.params.name, request.body)),
  );

  app.post(
    "/channels/:name/leave",
    { schema: { tags, summary: "Stop receiving them", params, body: MembershipChange, response: { 200: Channel } } },
    (request) => asCaller(request, (tx, actor) => leave(tx, actor, request.params.name, request.body)),
  );
}
