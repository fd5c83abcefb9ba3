import { createHash } from "node:crypto";
import { connect } from "node:net";
import { text } from "node:stream/consumers";
import { promisify } from "node:util";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { prepareBundle } from "../../domain/bundles.js";
import { githubToken } from "../support/secrets.js";
import { inboxTexts, useServer } from "../support/server.js";

const server = useServer();
const file = (path, content = "text\n") => ({ path, content });
const binary = (path, bytes) => ({ path, content: Buffer.from(bytes).toString("base64"), encoding: "base64" as const });
const sha256 = (bytes) => createHash("sha256").update(bytes).digest("hex");

async function setUp() {
  const team = await server.team();
  const [sender, reader] = [await team.asAgent("sender"), await team.asAgent("reader")];
  const share = (files, rest = {}, options = {}) =>
    sender.shareBundle("general", { title: "Half done", files, ...rest }, options);
  const post = (body, headers = {}) => server.http(sender.token, "POST", "/v1/channels/general/bundles", body, headers);
  const stored = async () => (await server.sql("select id from bundles where workspace_id = $1", [team.id])).length;
  return { team, sender, reader, share, post, stored };
}

describe("sharing", () => {
  test("files come back byte for byte, by the id of the bundle or of its message", async () => {
    const { reader, share } = await setUp();
    const contents = {
      "100% a#b?.txt": Buffer.from("\ufeffone\r\ntwo\r\n"),
      empty: Buffer.alloc(0),
      "img/large.bin": Buffer.alloc(600_000, Buffer.from([0, 255, 128, 7, 9])),
      "latin1.txt": Buffer.from("café", "latin1"),
      "资料/résumé.md": Buffer.from("ünï", "utf16le"),
    };
    const git = { branch: "main", commit: "a".repeat(40), dirty: true };
    const files = Object.entries(contents).map(([path, bytes]) => binary(path, bytes));
    const { bundle, message } = await share(files.toReversed(), { notes: "Rounding is left.", git });

    expect(bundle).toMatchObject({ id: message.bundleId, git, author: { name: "sender" }, channel: "general" });
    expect(bundle.files).toEqual(
      Object.entries(contents).map(([path, b]) => ({ path, bytes: b.length, sha256: sha256(b), redacted: false })),
    );
    expect(await reader.bundle(message.id)).toEqual(bundle);
    for (const [path, bytes] of Object.entries(contents)) {
      expect(sha256(await reader.bundleFile(bundle.id, path))).toBe(sha256(bytes));
    }
    expect(await inboxTexts(reader)).toEqual(["Half done (bundle of 5 files)\n\nRounding is left."]);
  });

  test("a file is an attachment that no browser runs", async () => {
    const { reader, share } = await setUp();
    const { bundle } = await share([file('web/é "页".html', "<script>1</script>")]);
    const url = `/v1/bundles/${bundle.id}/files/web/${encodeURIComponent('é "页".html')}`;
    const { headers } = await server.http(reader.token, "GET", url);
    expect(Object.fromEntries(headers)).toMatchObject({
      "content-type": "application/octet-stream",
      "x-content-type-options": "nosniff",
      "content-disposition": `attachment; filename="_ \\"_\\".html"; filename*=UTF-8''%C3%A9%20%22%E9%A1%B5%22.html`,
    });
  });

  test("the message is short, and a mention at the end of long notes still counts", async () => {
    const { share } = await setUp();
    const notes = `${"word ".repeat(10_000)}\n\nOver to @reader, not \`@sender\`.`;
    const { message, bundle } = await share([file("a")], { title: "For @ada", notes });
    expect(message.text.length).toBeLessThan(2000);
    expect(message.mentions).toEqual(["ada", "reader"]);
    expect(bundle.notes).toBe(notes);
  });

  test("lists are newest first, by channel and in pages, and another workspace sees nothing", async () => {
    const { sender, share } = await setUp();
    await sender.createChannel({ name: "billing" });
    const first = await share([file("a")]);
    const second = await sender.shareBundle("billing", { title: "Second", files: [file("b")] });
    const page = await sender.bundles({ limit: 1 });
    expect(page.items).toEqual([second.bundle]);
    expect(await sender.bundles({ cursor: page.next ?? "" })).toEqual({ items: [first.bundle], next: null });
    expect((await sender.bundles({ channel: "#General" })).items).toEqual([first.bundle]);

    const { owner: stranger } = await server.team();
    expect((await stranger.bundles()).items).toEqual([]);
    await expect(stranger.bundle(first.bundle.id)).rejects.toMatchObject({ code: "not_found" });
    await expect(stranger.bundleFile(first.bundle.id, "a")).rejects.toMatchObject({ code: "not_found" });
  });

  test("a repeat gives the first answer and stores nothing; other contents are refused", async () => {
    const { share, stored } = await setUp();
    const again = (content) => share([file("a", content)], {}, { idempotencyKey: "once" });
    const [first, second] = await Promise.all([again(githubToken()), again(githubToken())]);
    expect(second).toEqual(first);
    await expect(again("other")).rejects.toMatchObject({ code: "idempotency_mismatch" });
    expect(await stored()).toBe(1);
  });

  test("a share that the loop cap refuses leaves no bundle", async () => {
    const { team, sender, reader, share, stored } = await setUp();
    await team.owner.updateWorkspace({ loopCap: 1 });
    await reader.send("general", { text: "@sender hand it over" });
    await sender.inbox();
    await expect(share([file("a")])).rejects.toMatchObject({ code: "loop_cap" });
    expect(await stored()).toBe(0);
  });
});

describe("credentials", () => {
  test("are redacted everywhere, and a retraction leaves nothing of the bundle", async () => {
    const { sender, reader, share } = await setUp();
    const token = githubToken();
    const git = { branch: token, remote: `https://${token}@example.com/a.git` };
    const files = [file("payroll-plan.ts", `use("${token}");\r\n`), file(`x/${token}.log`)];
    const send = () => share(files, { title: `Quokka ${token}`, notes: token, git }, { idempotencyKey: "k" });
    const { bundle, redactions } = await send();

    const marker = `[redacted:${redactions[0]?.kind}]`;
    const places = ["title", "notes", "git.branch", "git.remote", "payroll-plan.ts", `x/${marker}.log`];
    expect(redactions.map(({ where }) => where)).toEqual(places);
    expect(bundle.files.map(({ redacted }) => redacted)).toEqual([true, true]);
    expect(Buffer.from(await reader.bundleFile(bundle.id, "payroll-plan.ts")).toString()).toBe(`use("${marker}");\r\n`);

    const tables = ["bundles", "bundle_files", "messages", "audit", "idempotency_keys", "outbox"];
    const dump = async () =>
      JSON.stringify(await Promise.all(tables.map((t) => server.sql(`select t::text from ${t} t`))));
    expect((await dump()) + server.logs.join()).not.toContain(token);
    await sender.retract(bundle.id);
    await expect(send()).rejects.toThrow(/retracted/);
    await expect(reader.bundle(bundle.id)).rejects.toMatchObject({ code: "not_found" });
    expect(await dump()).not.toMatch(/payroll-plan|quokka/i);
  });

  test("in a file that is not UTF-8 refuse the bundle", async () => {
    const { share } = await setUp();
    const files = ["a.txt", "b.txt"].map((path) => binary(path, Buffer.from(githubToken(), "utf16le")));
    await expect(share([...files, file("fine")])).rejects.toMatchObject({
      code: "secret_in_binary",
      facts: { paths: ["a.txt", "b.txt"] },
    });
  });
});

describe("refusals", () => {
  test("every denied path is named, those inside a patch too", async () => {
    const { share, stored } = await setUp();
    const patch = "diff --git a/api/.env b/api/.env\n--- a/api/.env\n+++ b/api/.env\n@@ -1 +1 @@\n-A=1\n+A=2\n";
    const denied = [".ENV", "home\\.ssh\\config", "/etc/hosts", "../up", "./twice"];
    const files = [file("twice"), file(".env.example"), ...denied.map((path) => file(path)), file("changes", patch)];
    const padding = file("large", "x ".repeat(50_000));
    for (const all of [files, [...files, padding]]) {
      await expect(share(all)).rejects.toMatchObject({
        code: "path_denied",
        facts: { paths: [...denied, "api/.env"] },
      });
    }
    expect(await stored()).toBe(0);
  });

  test.each([
    ["{", /not valid JSON/],
    [{ title: "t", files: [] }, /needs a file/],
    [{ title: "t", files: [file("a")], colour: 1 }, /colour/],
    [{ title: "t", files: [{ path: "a" }] }, /files\.0\.content/],
    [{ title: "t", files: [file("a", "\ud800")] }, /"a" holds half/],
    [{ title: "t", files: [{ path: "a", content: "not base64!", encoding: "base64" }] }, /"a" is not valid base64/],
    [{ title: "t", files: [{ path: "a", content: "QQ==QQ==", encoding: "base64" }] }, /"a" is not valid base64/],
    [undefined, /title/],
  ])("a malformed body is a 400 that names the cause: %j", async (body, cause) => {
    const { status, json } = await (await setUp()).post(body);
    expect([status, json.detail]).toEqual([400, expect.stringMatching(cause)]);
  });

  test("past each limit the answer is 413", async () => {
    const { post } = await setUp();
    const many = (count, content?) => Array.from({ length: count }, (_, index) => file(`f${index}`, content));
    const tenMib = "x".repeat(10 * 1024 * 1024);
    for (const [rest, cause] of [
      [{ files: many(501) }, /500 files/],
      [{ files: many(20_000) }, /500 files/],
      [{ files: [file("big", `${tenMib}x`)] }, /"big" is 10.1 MiB/],
      [{ files: [...many(5, tenMib), file("more")] }, /50.1 MiB in all/],
      [{ files: many(1), notes: "x".repeat(65_537) }, /"notes"/],
    ] as const) {
      const { status, json } = await post({ title: "t", ...rest });
      expect([status, json.detail]).toEqual([413, expect.stringMatching(cause)]);
    }
    expect((await post({ title: "t", files: many(500) })).status).toBe(201);
  });

  test.each(["bundles", "messages"])("a client that uploads to the end still gets the 413 for %s", async (route) => {
    const { sender } = await setUp();
    const megabytes = 120;
    const socket = connect(Number(new URL(server.url).port), "127.0.0.1").pause();
    const write = promisify(socket.write.bind(socket)) as (data) => Promise<void>;
    await write(
      `POST /v1/channels/general/${route} HTTP/1.1\r\nhost: x\r\nconnection: close\r\ncontent-type: application/json\r\n` +
        `authorization: Bearer ${sender.token}\r\ncontent-length: ${megabytes * 2 ** 20}\r\n\r\n`,
    );
    for (let sent = 0; sent < megabytes; sent++) await write(Buffer.alloc(2 ** 20, " "));
    expect(await text(socket)).toMatch(/^HTTP\/1.1 413 .*"code":"too_large"/s);
  });
});

test("any bytes survive base64, with or without padding and line breaks", () => {
  const property = fc.property(
    fc.uint8Array({ maxLength: 200 }),
    fc.boolean(),
    fc.boolean(),
    (bytes, bare, wrapped) => {
      let { content } = binary("a", bytes);
      if (bare) content = content.replaceAll("=", "");
      if (wrapped) content = content.replace(/.{1,76}/g, "$&\r\n");
      const { files } = prepareBundle({ title: "t", files: [{ path: "a", content, encoding: "base64" }] });
      expect(files[0]?.sha256).toBe(sha256(bytes));
    },
  );
  fc.assert(property, { seed: 1 });
});
