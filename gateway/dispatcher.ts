import { type Dispatcher, getGlobalDispatcher } from "undici";
import { ProxySettingError, proxyFor } from "../network/proxy.js";
import { agentFor } from "../network/proxy-agent.js";
import { invalidOption } from "./options.js";

export function dispatcherFor(url: string): Dispatcher {
  try {
    const proxy = proxyFor(url);
    return proxy ? agentFor(proxy) : getGlobalDispatcher();
  } catch (error) {
    if (!(error instanceof ProxySettingError)) throw error;
    throw invalidOption(`${error.variable} is not a URL`, "Write it as http://proxy.example.com:3128");
  }
}
