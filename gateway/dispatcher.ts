import { type Dispatcher, EnvHttpProxyAgent, getGlobalDispatcher } from "undici";
import { invalidOption } from "./options.js";

const PLAIN_LOOPBACK = /^http:\/\/(?:localhost|127(?:\.\d+){3}|\[::1\])(?:[:/]|$)/i;

const agents = new Map<string, Dispatcher>();

/**
 * Through the proxy that the environment names, unless NO_PROXY names the gateway. Plain HTTP to this machine stays
 * here: a proxy could not deliver it, and would read the key.
 */
export function dispatcherFor(url: string): Dispatcher {
  const names = [...(/^https:/i.test(url) ? ["https_proxy", "HTTPS_PROXY"] : []), "http_proxy", "HTTP_PROXY"];
  const name = names.find((name) => process.env[name]?.trim());
  if (name === undefined || PLAIN_LOOPBACK.test(url)) return getGlobalDispatcher();
  const proxy = (process.env[name] ?? "").trim().replace(/^(?!\w+:\/\/)/, "http://");
  if (!URL.canParse(proxy)) throw invalidOption(`${name} is not a URL`, "Write it as http://proxy.example.com:3128");
  const agent = agents.get(proxy) ?? new EnvHttpProxyAgent({ httpProxy: proxy, httpsProxy: proxy, proxyTunnel: false });
  agents.set(proxy, agent);
  return agent;
}
