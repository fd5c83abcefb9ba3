import { Provider, returnUrl } from "../../api/web/provider.js";
import { type Config, localUrl } from "../config.js";
import { type Finding, failed, ok } from "./finding.js";

const CHECK = "Company sign-in";

export async function checkProvider({ provider, publicUrl, host, port }: Config): Promise<Finding[]> {
  if (!provider) return [];
  const origin = new URL(publicUrl ?? localUrl(host, port)).origin;
  return new Provider(provider)
    .check(origin)
    .then(
      () => [ok(CHECK, `${provider.issuer} knows this client. Its redirect URI must be ${returnUrl(origin)}`)],
      failed(CHECK, "Check OIDC_ISSUER, OIDC_CLIENT_ID, OIDC_CLIENT_SECRET and the way to the provider."),
    );
}
