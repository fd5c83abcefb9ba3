import { resolve } from "node:path";
import { setting } from "./folder.js";

export const PROXY_VARIABLES = ["HTTPS_PROXY", "https_proxy", "HTTP_PROXY", "http_proxy", "NO_PROXY", "no_proxy"];

/** The variables by which this shell reaches a server: its proxy, and the certificates that it trusts. */
export function networkSettings(): Record<string, string> {
  const authority = setting("NODE_EXTRA_CA_CERTS");
  return { ...settingsNamed(PROXY_VARIABLES), ...(authority && { NODE_EXTRA_CA_CERTS: resolve(authority) }) };
}

/** Those of the variables that are set. */
export function settingsNamed(names: string[]): Record<string, string> {
  return Object.fromEntries(names.flatMap((name) => (setting(name) ? [[name, process.env[name] ?? ""]] : [])));
}
