import { expect, onTestFinished, test, vi } from "vitest";
import { invokeModelGateway } from "../../gateway/index.js";
import { INNER_HOST, startForwardProxy } from "../support/network.js";
import { ASK, failureOf, setUp, streamed } from "./helpers.js";

test("the environment's proxy is used, but not for plain HTTP to this machine", async () => {
  const [{ gateway, provider }, proxy] = await Promise.all([setUp(), startForwardProxy("bob:pass")]);
  onTestFinished(() => void vi.unstubAllEnvs());
  vi.stubEnv("http_proxy", `bob:pass@${proxy.address}`).stubEnv("no_proxy", "");
  await provider.complete(ASK);
  expect(proxy.seen).toEqual([]);

  const baseUrl = gateway.url.replace("127.0.0.1", INNER_HOST);
  const behindProxy = invokeModelGateway({ ...gateway.options, baseUrl });
  await streamed(behindProxy);
  expect(proxy.seen).toEqual([expect.stringContaining(`POST ${baseUrl}/model/`)]);

  vi.stubEnv("http_proxy", "http://bob:pass@");
  expect((await failureOf(behindProxy.complete(ASK))).message).toContain("http_proxy is not a URL");
});
