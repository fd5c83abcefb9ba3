import { rename, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { defaultHandle } from "../cli/joining/joining.js";
import { completeSignIn } from "../cli/joining/sign-in.js";
import { connect } from "../cli/session/session.js";
import { moveServer, readCredentials } from "../home/credentials.js";
import { ownServerUrl } from "../home/folder.js";
import { sameServer } from "../home/server-url.js";

const FIRST_WORKSPACE = "team";

export type Arrival = { state: "new"; person: string; agent: string } | { state: "signed-in" | "signed-out" };

/** Points this home's CLI at the server. On an empty server, creates the first workspace and signs in as its owner. */
export async function settleIn(home: string, url: string, operatorToken: string): Promise<Arrival> {
  const previousUrl = ownServerUrl();
  if (previousUrl !== url) {
    if (previousUrl) await moveServer(previousUrl, url);
    const file = join(home, "server.json");
    await writeFile(`${file}.new`, `${JSON.stringify({ url })}\n`, { flush: true });
    await rename(`${file}.new`, file);
  }

  const operator = connect(url, operatorToken);
  if ((await operator.workspaces({ limit: 1 })).items.length > 0) {
    const signedIn = readCredentials().signIns.some((signIn) => sameServer(signIn.url, url));
    return { state: signedIn ? "signed-in" : "signed-out" };
  }
  const handle = await defaultHandle().catch(() => "owner");
  const { person, agent } = await completeSignIn(
    url,
    await operator.createWorkspace({ name: FIRST_WORKSPACE, owner: { handle } }),
  );
  return { state: "new", person: person.name, agent: agent.display };
}
