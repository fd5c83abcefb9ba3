import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { expect, onTestFinished, test } from "vitest";
import { ConstellationClient } from "../../client/client.js";

const entry = (id: number, second: number) => ({ id: String(id), createdAt: new Date(second * 1000).toISOString() });

/** What `watch` gives when the server sends these entries, one list to a connection, and then refuses the token. */
async function watched(...connections: object[][]) {
  const http = createServer((_, response) => {
    const entries = connections.shift();
    if (entries) response.end(entries.map((item) => `data: ${JSON.stringify(item)}\n\n`).join(""));
    else response.writeHead(401).end(JSON.stringify({ code: "unauthenticated", detail: "Revoked." }));
  });
  await new Promise<void>((resolve) => http.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => void http.close());
  const client = new ConstellationClient({ url: `http://127.0.0.1:${(http.address() as AddressInfo).port}` });
  const entries: object[] = [];
  await expect(async () => {
    for await (const item of client.watch({ confirm: false })) entries.push(item);
  }).rejects.toThrow("Revoked.");
  return entries;
}

test("a new connection repeats nothing, however much is pending", async () => {
  const all = Array.from({ length: 20_000 }, (_, index) => entry(index + 1, Math.floor(index / 1000)));
  expect(await watched(all.slice(0, 15_500), all.slice(0, 7), all.slice(3))).toEqual(all);
});

test("ids that a restored server gives out again are new entries, once", async () => {
  const [kept, lost, alsoLost] = [entry(8, 1), entry(9, 2), entry(10, 3)];
  const [again, next] = [entry(9, 60), entry(10, 60)];
  expect(await watched([kept, lost, alsoLost], [kept, again], [kept, again, next])).toEqual([
    kept,
    lost,
    alsoLost,
    again,
    next,
  ]);
});
