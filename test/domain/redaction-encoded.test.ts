import { describe, expect, test } from "vitest";
import { redact } from "../../domain/redaction/index.js";
import { githubToken, randomStrings } from "../support/secrets.js";

const r = randomStrings(11);

describe("a Kubernetes Secret", () => {
  const manifest = { apiVersion: "v1", data: { DSN: "§", user: "§" }, kind: "Secret", metadata: { name: "app" } };
  const yaml = "apiVersion: v1\ndata:\n  DSN: §\n  # by hand\n  user: '§'\nkind: Secret\nmetadata:\n  name: app";
  const framed = (frame) => yaml.replace(/^/gm, frame);

  test.each([
    yaml,
    yaml.replaceAll("\n", "\r\n"),
    framed("+"),
    framed("- "),
    framed("job-1  | 2031-01-05T10:00:00Z "),
    JSON.stringify({ stdout: yaml, code: 0 }),
    "Try `kind: Secret\nstringData:\n  conf: |\n    §\n    §\n  b: § # note\ntype: Opaque`",
    "kind: ConfigMap\ndata:\n  a: b\n---\nkind: Secret\ndata: {a: §, b: §}\n---\ndata:\n  c: d",
    "items:\n- data:\n    a: b\n  kind: ConfigMap\n- data:\n    a: §\n  kind: Secret\nkind: List",
    JSON.stringify(manifest, null, 4),
    JSON.stringify({ applied: JSON.stringify(manifest), data: { a: "b" } }),
    JSON.stringify({ kind: "SecretList", items: [{ data: { a: "§" } }] }),
    JSON.stringify(manifest).replaceAll('"', "'"),
    "map[apiVersion:v1 data:map[a:§ b:§] kind:Secret]",
    '&{map["data":map["a":"§"] "kind":"Secret"]}',
    'resource "kubernetes_secret" "app" {\n  data = {\n    a = "§"\n    b = var.b\n  }\n}',
    `$ kubectl get secret app -o jsonpath='{.data}'\n{"a":"§"}`,
    "$ kubectl get secret app -o jsonpath='{.data.a}'\n§\n$ exit",
    "kubectl create secret generic app \\\n  --from-literal=a=§ --from-literal='b=§'",
  ])("loses its values and nothing else: %j", (form) => {
    const { text } = redact(form.replaceAll("§", btoa("plain words")));
    expect(text).toBe(form.replaceAll("§", "[redacted:kubernetes-secret]"));
    expect(redact(text).found).toEqual([]);
  });

  test.each([
    `kind: Secret\ndata:\n  a: {{ .Values.a | b64enc }}\n  b: \${B}\n  c: <base64>\n  d: ""`,
    "kind: ConfigMap\nmetadata:\n  ownerReferences:\n  - kind: Secret\ndata:\n  mode: fast",
    '{"kind":"ConfigMap","ref":{"kind":"Secret"},"data":{"mode":"fast"}}',
    'apply({\n  kind: "Secret",\n  data: {\n    url: encoded,\n    user: encode(user),\n  },\n});',
    "kubectl create configmap app --from-literal=mode=fast",
  ])("%j holds no value of one", (text) => expect(redact(text).found).toEqual([]));
});

describe("one level of encoding", () => {
  const password = r.password();
  const url = `postgres://app:${password}@db.test/main`;

  test.each([
    ["url-password", url],
    ["github-token", githubToken()],
    ["password", JSON.stringify({ größe: "??>>", password })],
  ])("base64 that holds a %s goes whole", (kind, inner) => {
    const bytes = Buffer.from(inner);
    for (const encoded of [
      bytes.toString("base64"),
      bytes.toString("base64url"),
      encodeURIComponent(bytes.toString("base64")),
    ]) {
      expect(redact(`blob=${encoded} next`)).toEqual({
        text: `blob=[redacted:${kind}] next`,
        found: [{ kind, count: 1 }],
      });
    }
  });

  test("wrapped base64 keeps its lines, and counts once", () => {
    const lines = btoa(`# the settings of the staging cluster\nURL=${url}\n`).match(/.{1,76}/g) ?? [];
    expect(redact(`${lines.join("\n")}\nThat is all`)).toEqual({
      text: `${"[redacted:url-password]\n".repeat(lines.length)}That is all`,
      found: [{ kind: "url-password", count: 1 }],
    });
  });

  test("in percent-encoding only the secret goes", () => {
    const link = `https://app.test/go?to=${encodeURIComponent(url)}&page=2`;
    expect(redact(link).text).toBe(link.replace(password, "[redacted:url-password]"));
  });

  test("encoded text without a credential stays", () => {
    const plain = "The password reset mail goes to postgres://reader@db.test/main";
    expect(redact(`${btoa(plain)} ${encodeURIComponent(plain)}`).found).toEqual([]);
  });
});
