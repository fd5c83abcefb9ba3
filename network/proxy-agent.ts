import { type Dispatcher, Pool, ProxyAgent } from "undici";

const TUNNEL_PATIENCE_MS = 10_000;

const agents = new Map<string, Dispatcher>();

/** What sends requests through `proxy`, as `proxyFor` gives it. */
export function agentFor(proxy: string): Dispatcher {
  const agent =
    agents.get(proxy) ??
    new ProxyAgent({
      uri: proxy,
      // Proxies commonly allow tunnels to port 443 only, so plain HTTP is forwarded.
      proxyTunnel: false,
      clientFactory: (origin, options) => new Pool(origin, { ...options, headersTimeout: TUNNEL_PATIENCE_MS }),
    });
  agents.set(proxy, agent);
  return agent;
}
