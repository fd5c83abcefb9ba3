import { proxyFor } from "../network/proxy.js";
import type { Transport } from "./transport.js";

const UNTRUSTED = /^(?:DEPTH_ZERO_SELF_SIGNED_CERT|SELF_SIGNED_CERT_IN_CHAIN|UNABLE_TO_(?:VERIFY|GET_ISSUER))/;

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
