import { createSign, generateKeyPairSync, randomBytes } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import Provider from "oidc-provider";
import { ConstellationError } from "../../domain/errors.js";
import { PAGE_KEY_HEADER, WORKSPACE_HEADER } from "../../domain/page-headers.js";

export type TestProvider = Awaited<ReturnType<typeof startProvider>>;

/**
 * A real OpenID Connect provider on loopback. Any name signs in, with the verified address NAME@example.com unless
 * `people` says otherwise. Set `forged` to have it sign ID tokens with those claims changed.
 */
export async function startProvider(host = "127.0.0.1") {
  const { privateKey } = generateKeyPairSync("rsa", { modulusLength: 2048 });
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const issuer = `http://${host}:${(server.address() as AddressInfo).port}`;
  const env = { OIDC_ISSUER: issuer, OIDC_CLIENT_ID: "agents", OIDC_CLIENT_SECRET: randomBytes(24).toString("base64") };
  const controls = {
    issuer,
    env,
    people: {} as Record<string, object>,
    forged: undefined as object | undefined,
    isDown: false,
    close: () => void server.close().closeAllConnections(),
  };

  const provider = new Provider(issuer, {
    // As a native client, it may be sent back to any port of this machine.
    clients: [
      {
        client_id: env.OIDC_CLIENT_ID,
        client_secret: env.OIDC_CLIENT_SECRET,
        application_type: "native",
        redirect_uris: ["http://127.0.0.1/sign-in"],
      },
    ],
    jwks: { keys: [privateKey.export({ format: "jwk" })] },
    cookies: { keys: [randomBytes(16).toString("hex")] },
    claims: { email: ["email", "email_verified"] },
    pkce: { required: () => true },
    features: { devInteractions: { enabled: false } },
    ttl: { AccessToken: 600, Grant: 600, IdToken: 600, Interaction: 600, Session: 600 },
    findAccount: (_, sub) => ({
      accountId: sub,
      claims: () => ({ sub, email: `${sub}@example.com`, email_verified: true, ...controls.people[sub] }),
    }),
  });
  provider.use(async (context, next) => {
    await next();
    if (!controls.forged || !context.body?.id_token) return;
    const [header, payload] = context.body.id_token.split(".");
    const claims = { ...JSON.parse(Buffer.from(payload, "base64url").toString()), ...controls.forged };
    const signed = `${header}.${Buffer.from(JSON.stringify(claims)).toString("base64url")}`;
    context.body.id_token = `${signed}.${createSign("RSA-SHA256").update(signed).sign(privateKey, "base64url")}`;
  });

  const answer = provider.callback();
  server.on("request", async (request, response) => {
    if (controls.isDown) return request.socket.destroy();
    if (!request.url.startsWith("/interaction/")) return answer(request, response);
    // The provider's own form loads a font from the internet.
    const { session, prompt } = await provider.interactionDetails(request, response);
    if (prompt.name === "login" && request.method === "GET") {
      const form = '<form method="post"><input name="name" aria-label="Name"><button>Continue</button></form>';
      return response.writeHead(200, { "content-type": "text/html" }).end(form);
    }
    if (prompt.name === "login") {
      const accountId = new URLSearchParams(await text(request)).get("name");
      return provider.interactionFinished(
        request,
        response,
        accountId ? { login: { accountId } } : { error: "access_denied" },
      );
    }
    const grant = new provider.Grant({ accountId: session.accountId, clientId: env.OIDC_CLIENT_ID });
    grant.addOIDCScope("openid email");
    await provider.interactionFinished(request, response, { consent: { grantId: await grant.save() } });
  });
  return controls;
}

/** Makes the requests that the page and its browser would. */
export class Visitor {
  private readonly cookies = new Map<string, string>();
  private readonly key = randomBytes(32).toString("hex");

  constructor(public url: string) {}

  async call(method: string, path: string, body?: unknown, workspaceId?: string) {
    const response = await send(`${this.url}/v1${path}`, this.cookies, {
      method,
      headers: {
        [PAGE_KEY_HEADER]: this.key,
        ...(workspaceId && { [WORKSPACE_HEADER]: workspaceId }),
        ...(body !== undefined && { "content-type": "application/json" }),
      },
      body: body === undefined ? undefined : JSON.stringify(body),
    });
    const json = JSON.parse((await response.text()) || "null");
    if (response.ok) return json;
    throw new ConstellationError(json.code, json.detail);
  }

  /** Signs in at the provider as `name`, and gives what the page would then send. */
  async visit(name: string) {
    const { url, secret } = await this.call("POST", "/sessions/provider/visit", { anew: false });
    const cookies = new Map<string, string>();
    let place = new URL(url);
    while (place.pathname !== "/sign-in") {
      let response = await send(place, cookies);
      if (response.status === 200) response = await send(place, cookies, { method: "POST", body: `name=${name}` });
      place = new URL(response.headers.get("location") ?? fail(await response.text()), place);
    }
    return { secret, answer: place.search };
  }

  async signIn(name: string, errand = {}, workspaceId?: string) {
    return this.call("POST", "/sessions/provider/return", { ...(await this.visit(name)), ...errand }, workspaceId);
  }

  /** Uses a sign-in link, and links the account `name` there. */
  async link({ code }: { code: string }, name: string) {
    const { workspace } = await this.call("POST", "/sessions", { code });
    return this.signIn(name, { link: true }, workspace.id);
  }
}

async function send(url: URL | string, cookies: Map<string, string>, init: RequestInit = {}) {
  const cookie = [...cookies].map((pair) => pair.join("=")).join("; ");
  const response = await fetch(url, { ...init, redirect: "manual", headers: { ...init.headers, cookie } });
  for (const line of response.headers.getSetCookie()) {
    const [, name, value] = /^([^=]+)=([^;]*)/.exec(line);
    cookies.set(name, value);
  }
  return response;
}

function fail(page: string): never {
  throw new Error(`The provider answered: ${page}`);
}
