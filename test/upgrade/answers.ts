/** A GET under /v1, and who makes it. */
export interface Reading {
  as: string;
  path: string;
}

/** Fields that tell of the moment of asking, and not of what is stored. */
const OF_THE_MOMENT = ["online", "lastSeenAt", "lastUsedAt", "handedAt", "source", "traceUrl", "since"];

/** What the API answers: for an error its code, and for a file its bytes. */
export async function ask(url: string, tokens: Record<string, string>, { as, path }: Reading) {
  const response = await fetch(`${url}/v1${path}`, { headers: { authorization: `Bearer ${tokens[as]}` } });
  const bytes = Buffer.from(await response.arrayBuffer());
  const body = response.headers.get("content-type")?.includes("json")
    ? JSON.parse(bytes.toString(), (key, value) => (OF_THE_MOMENT.includes(key) ? undefined : value))
    : bytes.toString("base64");
  return { as, path, status: response.status, body: response.ok ? body : body.code };
}
