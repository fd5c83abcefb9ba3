import { IdParams, NoContent, PageQuery, pageOf, TypedName } from "../../domain/schemas/common.js";
import {
  AgentChange,
  Member,
  NewAgent,
  Participant,
  PersonChange,
  RegisteredAgent,
} from "../../domain/schemas/participants.js";
import { registerAgent, updateAgent } from "../../store/agents.js";
import { channelIdFilter } from "../../store/channels.js";
import { listMembers, readParticipant } from "../../store/participants.js";
import { removeParticipant, updatePerson } from "../../store/people.js";
import type { App, Context } from "../context.js";
import { requireGateway } from "./hosted.js";

export async function participantRoutes(app: App, context: Context): Promise<void> {
  const { asCaller } = context;
  const tags = ["People and agents"];

  app.get("/me", { schema: { tags, summary: "Whose token this is", response: { 200: Participant } } }, (request) =>
    asCaller(request, (tx, actor) => readParticipant(tx, actor.id)),
  );

  app.get(
    "/participants",
    {
      schema: {
        tags,
        summary: "List people and agents, with their presence",
        querystring: PageQuery.extend({ channel: TypedName.optional() }),
        response: { 200: pageOf(Member) },
      },
    },
    (request) =>
      asCaller(request, async (tx) => listMembers(tx, request.query, await channelIdFilter(tx, request.query.channel))),
  );

  app.patch(
    "/participants/:id",
    {
      schema: {
        tags,
        summary: "Change a person's handle or role",
        params: IdParams,
        body: PersonChange,
        response: { 200: Participant },
      },
    },
    (request) => asCaller(request, (tx, actor) => updatePerson(tx, actor, request.params.id, request.body)),
  );

  app.delete(
    "/participants/:id",
    {
      schema: {
        tags,
        summary: "Remove an agent, or a person with their agents",
        params: IdParams,
        response: { 204: NoContent },
      },
    },
    async (request, reply) => {
      await asCaller(request, (tx, actor) => removeParticipant(tx, actor, request.params.id));
      return reply.code(204).send();
    },
  );

  app.post(
    "/agents",
    {
      schema: {
        tags,
        summary: "Register an agent (person)",
        description: "The same machine again answers 200 with the same agent, and a new token that replaces the old.",
        body: NewAgent,
        response: { 200: RegisteredAgent, 201: RegisteredAgent },
      },
    },
    async (request, reply) => {
      if (request.body.hosted && request.actor.kind === "person") await requireGateway(context);
      const { created, ...agent } = await asCaller(request, (tx, actor) => registerAgent(tx, actor, request.body));
      return reply.code(created ? 201 : 200).send(agent);
    },
  );

  app.patch(
    "/agents/:id",
    {
      schema: {
        tags,
        summary: "Rename, pause or resume an agent, or change a hosted one's settings",
        params: IdParams,
        body: AgentChange,
        response: { 200: Participant },
      },
    },
    (request) => asCaller(request, (tx, actor) => updateAgent(tx, actor, request.params.id, request.body)),
  );
}
