import { expect, test } from "vitest";
import { proxyFor } from "../../network/proxy.js";

const PROXY = "http://proxy.test:3128";

test.each([
  ["10.0.0.0/8", "http://10.1.2.3:7420", true],
  ["10.0.0.0/8", "http://11.1.2.3", false],
  ["10.0.0.0/8", "http://[::ffff:10.1.2.3]", true],
  ["a.test, 172.16.0.0/12", "https://172.31.0.1", true],
  ["fd00::/8", "https://[fd12::1]:8443", true],
  ["fd12:0:0::1", "https://[fd12::1]", true],
  ["[fd12::1]:8443", "https://[fd12::1]:8443", true],
  ["192.168.*", "http://192.168.4.4", true],
  ["2.3", "http://10.1.2.3", false],
  ["10.0.0.0/99,10.0.0.0/,,/", "http://10.0.0.1", false],
  ["Example.TEST", "https://a.example.test.", true],
  [".example.test", "https://example.test", true],
  ["*.example.test", "https://badexample.test", false],
  ["example.test:443", "https://example.test", true],
  ["example.test:443", "https://example.test:8443", false],
  ["https://example.test/", "https://example.test", true],
  ["a.test *", "https://example.test", true],
  ["", "http://localhost:7420", true],
  ["", "http://127.1.2.3", true],
  ["", "http://[::1]:7420", true],
  ["", "http://localhost.example.test", false],
])("with NO_PROXY=%j, %s goes direct: %s", (list, url, direct) => {
  for (const env of [{ no_proxy: list }, { no_proxy: "", NO_PROXY: list }, { no_proxy: "other.test", NO_PROXY: list }])
    expect(proxyFor(url, { HTTP_PROXY: PROXY, ...env })).toBe(direct ? undefined : PROXY);
});

test("HTTPS_PROXY is for TLS alone", () => {
  const env = { https_proxy: "proxy.test:3128" };
  expect([proxyFor("https://a.test", env), proxyFor("http://a.test", env)]).toEqual([PROXY, undefined]);
});
