import type { Transport } from "./transport.js";

const UNTRUSTED = /^(?:DEPTH_ZERO_SELF_SIGNED_CERT|SELF_SIGNED_CERT_IN_CHAIN|UNABLE_TO_(?:VERIFY|GET_ISSUER))/;
const PLAIN_LOOPBACK = /^http:\/\/(?:localhost|127(?:\.\d+){3}|\[::1\])(?:[:/]|$)/i;

/** `direct`, unless the environment names a proxy. The code for proxies is loaded only then. */
export function withProxySupport(direct: Transport): Transport {
  return async (request) => {
    const proxy = proxyFor(request.url);
    try {
      return await (proxy ? (await import("./proxy-transport.js")).proxyTransport(proxy) : direct)(request);
    } catch (error) {
      if (!(error instanceof Error) || request.signal.aborted) throw error;
      const { code = "", message } = error as NodeJS.ErrnoException;
      const hint = UNTRUSTED.test(code)
        ? "if it comes from your company's own authority, name that one's certificate in NODE_EXTRA_CA_CERTS"
        : proxy && `the proxy ${new URL(proxy).host} is used unless NO_PROXY names the server`;
      throw hint ? new Error(`${message || code} (${hint})`) : error;
    }
  };
}

/** Plain HTTP to this machine stays here: a proxy could not deliver it, and would read the token. */
function proxyFor(url: string): string | undefined {
  const names = [...(/^https:/i.test(url) ? ["https_proxy", "HTTPS_PROXY"] : []), "http_proxy", "HTTP_PROXY"];
  const name = names.find((name) => process.env[name]?.trim());
  if (name === undefined || PLAIN_LOOPBACK.test(url)) return undefined;
  const proxy = (process.env[name] ?? "").trim().replace(/^(?!\w+:\/\/)/, "http://");
  if (URL.canParse(proxy)) return proxy;
  // Not quoted, since it may hold a password.
  throw new Error(`${name} must look like http://proxy.example.com:3128`);
}
