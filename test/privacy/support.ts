import { expect } from "vitest";
import type { TestServer } from "../support/server.js";

export const refused = (call: Promise<unknown>, code: string, detail: string | RegExp = "") =>
  expect(call).rejects.toMatchObject({ code, message: expect.stringMatching(detail) });

export const namesIn = async (page: Promise<{ items: { name: string }[] }>) =>
  (await page).items.map(({ name }) => name);

export const textsIn = async (page: Promise<{ items: { text: string }[] }>) =>
  (await page).items.map(({ text }) => text);

/** ivy and ian are in the private #merger. bob, and the workspace's owner ada, are not. */
export async function withPrivateChannel(server: TestServer) {
  const team = await server.team();
  const [ivy, ian, bob] = [await team.asPerson("ivy"), await team.asPerson("ian"), await team.asPerson("bob")];
  await ivy.createChannel({ name: "merger", private: true, topic: "Buying Zanzibar" });
  await ivy.addMember("merger", "ian");
  return { ...team, ada: team.owner, ivy, ian, bob };
}

/** Resolves once no ladder of the workspace is left to climb. */
export const laddersDone = (server: TestServer, workspaceId: string) =>
  expect
    .poll(() => server.sql("select job from outbox where workspace_id = $1 and ladder_of is not null", [workspaceId]))
    .toEqual([]);
