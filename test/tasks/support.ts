import { expect } from "vitest";
import type { TestServer } from "../support/server.js";

export const refused = (call: Promise<unknown>, code: string, words = "") =>
  expect(call).rejects.toMatchObject({ code, message: expect.stringContaining(words) });

/** ada, with a lead and two workers. */
export async function crew(server: TestServer) {
  const team = await server.team();
  const ada = team.owner;
  return {
    team,
    ada,
    lead: await team.asAgent("lead"),
    one: await team.asAgent("one"),
    two: await team.asAgent("two"),
    add: async (text: string, terms = {}, by = ada) => (await by.createTask("general", { text, ...terms })).task.id,
    stateOf: async (id: string) => (await ada.task(id)).state,
    lapse: (id: string) =>
      server.sql("update tasks set lease_ends_at = now() where id = $1 and state = 'claimed'", [id]),
  };
}
