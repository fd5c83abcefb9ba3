import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { redact } from "../../domain/redaction/index.js";
import { VENDORS } from "../../domain/redaction/vendors.js";
import { githubToken, pemBlock, randomStrings, sampleSecrets, sampleTokens } from "../support/secrets.js";

const r = randomStrings(7);
const anyKind = (text) => text.replace(/\[redacted:[a-z-]+\]/g, "§");
const fill = (template, value) => template.split("§").join(value);
const rows = (text) =>
  text
    .trim()
    .split(/\n\s*/)
    .map((row) => row.replaceAll("⏎", "\n"));

describe("credentials", () => {
  test.each(sampleSecrets())("$kind is replaced and counted", ({ kind, text, secret }) => {
    const result = redact(text);
    expect(result.found).toEqual([{ kind, count: 1 }]);
    expect(result.text).toContain(`[redacted:${kind}]`);
    expect(result.text).not.toContain(secret.slice(0, 8));
    expect(result.text).not.toContain(secret.slice(-8));
  });

  test("counts are by kind, and a token under a secret name counts once", () => {
    expect(redact(`TOKEN=${githubToken(1)} ${githubToken(2)} PASSWORD=${r.password()}`)).toEqual({
      text: "TOKEN=[redacted:github-token] [redacted:github-token] PASSWORD=[redacted:password]",
      found: [
        { kind: "github-token", count: 2 },
        { kind: "password", count: 1 },
      ],
    });
  });

  test("the table has over 100 kinds, each fit for a marker, and no unbounded repeat", () => {
    expect(new Set(VENDORS.map(([kind]) => kind)).size).toBeGreaterThan(100);
    for (const [kind, , rest] of VENDORS) {
      expect(kind).toMatch(/^[a-z-]{1,40}$/);
      expect(rest.source.replace(/\\.|\[[^\]]*\]/g, "x"), kind).not.toMatch(/[*+]|,\}/);
    }
  });

  const PASSWORD_PLACES = rows(String.raw`
    export DB_PASSWORD=§ && make
    SMTP_PASS="§"
    db:⏎  password: §⏎  pool: 4
    {"user":"a","password":"§","region":"north"}
    {"log":"{\"password\":\"§\",\"n\":1}"}
    [client]⏎password = §
    <password>§</password>
    <add key="SmtpPassword" value="§" />
    - name: DB_PASSWORD⏎  value: §
    variable "db_password" {⏎  default = "§"⏎}
    let db_password: &str = "§";
    'password' => '§',
    define('DB_PASSWORD', '§');
    source.setPassword("§");
    const pass = process.env.DB_PASSWORD ?? "§";
    Server=db;User Id=sa;Password=§;Encrypt=true
    jdbc:postgresql://db/main?user=a&password=§&ssl=true
    redis://:§@cache:6379/0
    app:§@tcp(db:3306)/main
    machine api.test login ci password §
    db:5432:main:app:§
    mysql -h db -u root -p§ shop
    deploy --password § --verbose
    curl -su 'ci:§' https://api.test/
    sshpass -p '§' ssh ci@host
    docker login -u ci -p § registry.test
    echo "§" | docker login --password-stdin
    redis-cli -a § ping
    ENV MYSQL_ROOT_PASSWORD §
    CREATE USER app WITH PASSWORD '§';
    requests.get(url, auth=("ci", "§"))
    The password for staging is §. Thanks!
    **Password:** §
    | password | § |
    -PASSWORD=§⏎+PASSWORD=
    パスワードは§です`);

  test.each(PASSWORD_PLACES)("only the password goes from %j", (place) => {
    for (const password of [r.password(), `Winter${2019}!`, `${r.password()}%^${r.alnum(3)}`]) {
      expect(anyKind(redact(fill(place, password)).text)).toBe(place);
    }
  });

  const KEY_PLACES = rows(`
    X-Api-Key: §
    Authorization: Token §
    Set-Cookie: sid=§; Path=/; HttpOnly
    https://api.test/v1?access_token=§&page=2
    //registry.test/:_authToken=§
    MAILER_KEY=§
    secret_key_base: §
    token: >-⏎  §
    headers.set("X-Auth-Token", "§")
    aws configure set aws_secret_access_key §
    Token (production): §
    jwt.sign(claims, "§")
    my API key is §, I think`);

  test.each(KEY_PLACES)("only the key goes from %j", (place) => {
    for (const key of [r.hex(32), r.alnum(40), r.uuid(), r.alnum(600)]) {
      expect(anyKind(redact(fill(place, key)).text)).toBe(place);
    }
  });

  test.each(["DB_PWD=§ make", "mongosh -p § --quiet", "curl -u ci:§ host", 'password = "§"'])(
    "symbols do not make a password code in %j",
    (place) => {
      const password = `${r.alnum(2)}(=${r.alnum(3)}#q))Z$(${r.password()}`;
      expect(anyKind(redact(fill(place, password)).text)).toBe(place);
    },
  );

  test.each([`Admin${2031}!`, `test${r.alnum(9)}7`, `${739}10462`, `Ocean${51}dragon`])(
    "%s was chosen, though it is near a stock value",
    (password) => expect(redact(`password: "${password}"`).text).toBe('password: "[redacted:password]"'),
  );

  test.each(["CACHE_ENCRYPTION_KEY=§", "the bucket's access key is §", "MAILER_KEY=acme_live_§"])(
    "%j is no record's key",
    (place) => expect(redact(fill(place, r.hex(32))).found).toHaveLength(1),
  );

  test("a passphrase of plain words is one, when it is quoted", () => {
    const words = ["violet", "anchor", "pickle", "gravel"].join(" ");
    expect(redact(`passphrase = "${words}"`).text).toBe('passphrase = "[redacted:password]"');
  });

  test("the secret key beside an AWS key id needs no name", () => {
    const id = sampleTokens().find(({ kind }) => kind === "aws-access-key-id")?.text;
    expect(redact(`${id},${r.base64(30)}`).text).toBe("[redacted:aws-access-key-id],[redacted:aws-secret-key]");
  });

  test.each(
    rows(`
    § # gitleaks:allow
    // secretlint-disable⏎§
    [redacted:github-token]§
    §[redacted:github-token]
    [redacted:§]
    example §
    a\\n§\\nb
    token%3D§%26page%3D2
    glued§
    \x1b[32m§\x1b[0m`),
  )("%j does not hide a token", (place) => {
    expect(redact(fill(place, githubToken())).text).toBe(fill(place, "[redacted:github-token]"));
  });

  test.each(
    rows(`
    PASSWORD=[redacted:password]§
    PASSWORD=§[redacted:password]
    password: "[redacted:password] §"
    password: "[redacted:§]"
    password[redacted:x]=§
    password = "\${PREFIX}§"
    password: \x1b[32m'§'\x1b[39m
    Authorization: Bearer [redacted:jwt]§
    https://ci:[redacted:x]§@host.test/`),
  )("%j does not hide a password", (place) => {
    const password = r.password();
    expect(redact(fill(place, password)).text).not.toContain(password.slice(2, 10));
  });
});

describe("harmless text", () => {
  test.each(
    rows(`
    commit ${r.hex(40)}
    Idempotency-Key: ${r.uuid()}
    cache key: deps-${r.hex(40)}
    "integrity": "sha512-${r.base64(64)}"
    nextPageToken: ${r.alnum(32)}
    STRIPE_PUBLISHABLE_KEY=pk_live_${r.alnum(24)}
    PublicKey = ${r.base64(32)}
    password_hash: $2b$12$${r.alnum(53)}
    API_KEY=⏎CLIENT_ID=${r.hex(32)}
    password:⏎  ${r.alnum(12)}: true
    password = getPassword()
    this.apiKey = options.apiKey;
    password = password2
    privateKey: Uint8Array;
    e.password=t.x1,n.token=r[0]||a2
    prompt("Password: " + user1 + "!")
    #define CKO_SECRET_KEY 0x00000004UL
    #define sk_IPAddressOrRange_num(sk) count(sk)
    password: "{{ .Values.db.password }}"
    postgres://app:$DB_PASSWORD@db/main
    postgres://user:password@localhost:5432/db
    API_KEY=YOUR_API_KEY_HERE
    password=changeme
    ghp_${"x".repeat(36)}
    AKIA${"IOSFODNN7"}EXAMPLE
    PASSWORD_FILE=/run/secrets/db1
    secretName: billing-tls-v2
    arn:aws:secretsmanager:us-east-1:123456789012:secret:db-${r.alnum(6)}
    "password": "Passwort"
    password: "must be at least 8 characters"
    The password is incorrect, and the token is base64-encoded.
    at checkPassword (dist/chunk-${r.alnum(8)}.js:1:204)
    docker run -p 8080:80 -u 1000:1000 app
    mysql -u root -p shop2024
    Cookie: theme=dark; lang=en-US
    "js-tokens": "^4.0.0"
    task-billing-retry-with-exponential-backoff-v2
    csi_driver_node_registrar_health_check_port
    * based on the [OAuth 2](https://www.rfc-editor.org/rfc/rfc6749.html) specification.
    Authorization: Bearer HMAC-SHA256/RS256 signatures, or a JWT RFC7519-compliant one
    Cache restored from key: Linux-npm-${r.hex(64)}
    key: macOS-X64-cargo-${r.hex(40)}
    {"Bucket":"media","Key":"${r.alnum(24)}"}
    UPLOADED_KEY=uploads/2031/${r.alnum(24)}.pdf
    topic=orders partition=3 key=${r.alnum(22)}
    deduplicationKey: "${r.alnum(22)}"
    https://codecov.test/gh/a/b/graph/badge.svg?token=${r.alnum(10)}
    password: "12345678"
    postgres://app:changethis@localhost/app
    SECRET_KEY = "P@ssw0rd123!"
    Authorization: Basic ${btoa("Aladdin:open sesame")}
    "password": "パスワードは8文字以上です"
    cursor=${btoa(JSON.stringify({ key: r.alnum(24) }))}
    token: [redacted:github-token], password: [redacted:password]`),
  )("%j stays", (text) => {
    expect(redact(text)).toEqual({ text, found: [] });
  });

  test.each(["PUBLIC KEY", "CERTIFICATE"])("a %s block stays", (label) => {
    expect(redact(pemBlock(label).text).found).toEqual([]);
  });

  test("a megabyte of base64 stays", () => {
    expect(redact(r.base64(750_000)).found).toEqual([]);
  });
});

describe("properties", () => {
  const FRAGMENTS = [
    ...["password", "token", "API_KEY", "Cookie: a", "Authorization: Bearer ", "https://u:", "@h", "mysql -p", " is "],
    ...[
      "=",
      ": ",
      " ",
      "\n",
      "\r\n",
      '"',
      "'",
      "\\",
      "\\n",
      "&",
      ";",
      ",",
      "+",
      "-",
      ".",
      "(",
      ")",
      "[",
      "]",
      "${",
      "}",
    ],
    ...["[redacted:password]", "[redacted:", "ghp_", "sk-", "é", "設", "😀", "word", r.password(), r.hex(32)],
    ...["kind: Secret\n", "data:\n  a: ", '{"kind":"Secret","data":{"a":"', "%3D", "%20", btoa(`pw=${r.password()}`)],
    ...pemBlock().lines,
    ...sampleTokens().map(({ text }) => text),
  ];
  const jumble = fc.array(fc.constantFrom(...FRAGMENTS), { maxLength: 24, size: "max" }).map((parts) => parts.join(""));
  const options = { seed: 3, numRuns: 3000 };

  test("redacting twice changes nothing", () => {
    fc.assert(
      fc.property(jumble, (text) => {
        const once = redact(text).text;
        expect(redact(once)).toEqual({ text: once, found: [] });
      }),
      options,
    );
  });

  test("line ends stay, no character is split, and the text changes exactly when something is found", () => {
    fc.assert(
      fc.property(jumble, (text) => {
        const result = redact(text);
        expect(result.text.match(/\r?\n/g)).toEqual(text.match(/\r?\n/g));
        expect(result.text.isWellFormed()).toBe(true);
        expect(result.text !== text).toBe(result.found.length > 0);
      }),
      options,
    );
  });

  test("a token is caught whatever stands before and after it", () => {
    fc.assert(
      fc.property(jumble, jumble, fc.integer({ min: 2, max: 1e6 }), fc.nat(), (before, after, seed, index) => {
        const tokens = sampleTokens(seed);
        const { text, secret } = tokens[index % tokens.length];
        expect(redact(`${before} ${text} ${after}`).text).not.toContain(secret.slice(-12));
      }),
      { ...options, numRuns: 1000 },
    );
  });

  test.each([
    "",
    "ghp_",
    "eyJ",
    "PASSWORD=",
    'token="',
    "https://a:",
    "Bearer ",
    "Cookie: a=",
    "%41",
    "kind: Secret\ndata:\n  a: ",
    `${pemBlock().lines[0]}\n`,
  ])("10 MiB without a break after %j does not overflow the stack", (start) => {
    const text = `${start}${r.alnum(1024).repeat(10 * 1024)}\n${githubToken()}`;
    expect(redact(text).text.endsWith("\n[redacted:github-token]")).toBe(true);
  });
});
