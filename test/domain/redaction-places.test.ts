import { expect, test } from "vitest";
import { redact } from "../../domain/redaction/index.js";
import { randomStrings } from "../support/secrets.js";

const SECRET = `Vq7${randomStrings(3).alnum(10)}4Tn`;

test.each([
  "A temporary password is generated for root@localhost: §",
  "Your temporary password is:\n\n§\n\nChange it soon.",
  "use § as the password",
  "INSERT INTO users (id, name, password) VALUES (1, 'O''Neil, Bo', '§'), (next_id(), 'cy', '§');",
  'username,password,note\r\n"Doe, Bo",§,new\r\ncy,"§",\r\n',
  " id | api_key \n----+---------\n  1 | § \n(1 row)",
  "| user | Password |\n| --- | --- |\n| bo | § |",
  "twine upload -u bob -p § dist/*",
  "gh secret set DEPLOY --body §",
  "htpasswd -b users bob §",
  "htpasswd -nb bob § > users",
  "smbclient -U bob%§ //files/share",
  "rabbitmqctl add_user bob §",
])("a secret is found by its column, command or sentence: %j", (template) => {
  expect(redact(template.replaceAll("§", SECRET)).text.replace(/\[redacted:[a-z-]+\]/g, "§")).toBe(template);
});

test("a database's password may hold what would end another URL's", () => {
  expect(redact(`postgres://app:${SECRET}#x/y@db/app`).text).toBe("postgres://app:[redacted:url-password]@db/app");
});

test.each([
  "System.Web, Version=4.0.0.0, PublicKeyToken=b03f5f7f11d50a3a",
  '<assemblyIdentity publicKeyToken="31bf3856ad364e35" />',
  "'password' => 'required|string|min:8',",
  "[user]\n  signingkey = 3B4FE6ACC0B21F32",
  'password: "mdi-lock-outline"',
  'apiKey: "X-Api-Key-V2"',
  "| Field | Password |\n| --- | --- |\n| Login | required |\n| Reset | 8 characters or more |",
  "key,value\n9f2c4e1ab7d03c55e8a1f6b29d4c7e80,3",
  "name,password_hash\nbo,5f4dcc3b5aa765d61d8327deb882cf99",
  "INSERT INTO users (name, password) VALUES ($1, $2), ('test', 'password123');",
  "use PBKDF2-SHA256 for the password",
  "Change the password:\n\npasswd\n",
])("what only stands beside such a name stays: %j", (text) => {
  expect(redact(text).text).toBe(text);
});
