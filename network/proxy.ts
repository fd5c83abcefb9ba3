// Every command loads this, so it imports nothing.

/** Its message does not quote the variable's value, which may hold a password. */
export class ProxySettingError extends Error {
  constructor(readonly variable: string) {
    super(`${variable} must look like http://proxy.example.com:3128`);
  }
}

/** Channel arguments for gRPC, which would send even loopback traffic to a lower-case `https_proxy`. */
export const GRPC_WITHOUT_PROXY = { "grpc.enable_http_proxy": 0 };

const LOOPBACK = "localhost,127.0.0.0/8,0.0.0.0,::1";

/**
 * The proxy that the environment names for `url`, unless NO_PROXY names its host. Plain HTTP to this machine stays
 * here: a proxy could not deliver it, and would read the token.
 */
export function proxyFor(url: string, env: Record<string, string | undefined> = process.env): string | undefined {
  const secure = /^(?:https|wss):/i.test(url);
  const names = [...(secure ? ["https_proxy", "HTTPS_PROXY"] : []), "http_proxy", "HTTP_PROXY"];
  const name = names.find((name) => env[name]?.trim());
  if (name === undefined) return undefined;

  const { hostname, port } = new URL(url);
  const direct = [env.no_proxy, env.NO_PROXY, secure ? "" : LOOPBACK]
    .join()
    .toLowerCase()
    .split(/[\s,;]+/);
  if (direct.some((entry) => covers(entry, bare(hostname), port || (secure ? "443" : "80")))) return undefined;

  const proxy = (env[name] ?? "").trim().replace(/^(?!\w+:\/\/)/, "http://");
  if (!URL.canParse(proxy)) throw new ProxySettingError(name);
  return proxy;
}

const bare = (host: string): string => host.replace(/^\[|\]$|\.$/g, "");

/** An entry is `*`, a name with its subdomains, an address or a range, perhaps with a port. No name is looked up. */
function covers(entry: string, host: string, port: string): boolean {
  const { BlockList, isIP } = process.getBuiltinModule("net");
  const [, place = entry, onlyPort = port] = /^(?:\w+:\/\/)?(\[.*\]|[^:]*?)(?::(\d+))?\/?$/.exec(entry) ?? [];
  if (place === "" || onlyPort !== port) return false;
  if (place === "*") return true;

  const [written = "", prefix] = place.split("/");
  const name = bare(written).replace(/^\*?\./, "");
  if (!isIP(host)) return prefix === undefined && `.${host}`.endsWith(`.${name}`);
  if (name.endsWith(".*")) return host.startsWith(name.slice(0, -1));
  const family = (address: string): "ipv4" | "ipv6" => (isIP(address) === 6 ? "ipv6" : "ipv4");
  const most = family(name) === "ipv6" ? 128 : 32;
  if (!isIP(name) || !/^\d+$/.test(prefix ?? "0") || Number(prefix) > most) return false;
  const range = new BlockList();
  range.addSubnet(name, Number(prefix ?? most), family(name));
  return range.check(host, family(host));
}
