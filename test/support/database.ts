import { randomUUID } from "node:crypto";
import pg from "pg";
import { inject } from "vitest";

/** Runs one statement as the URL's own role, which for the tests' Postgres is the superuser. */
export async function query(url: string, text: string, values?: unknown[]) {
  const client = new pg.Client(url);
  await client.connect();
  try {
    return (await client.query(text, values)).rows;
  } finally {
    await client.end();
  }
}

/** The URL of a new, empty database. */
export const createDatabase = () => copyOf("template1");

/** The same with today's tables, and a task queue of its own. Copying takes less time than migrating. */
export async function createMigratedDatabase() {
  const url = await copyOf(inject("stack").template);
  await query(
    url,
    `create or replace function installation_id() returns text language sql immutable return '${shortId()}'`,
  );
  return url;
}

/** Autovacuum visits every database every few seconds, so those of files that have ended must go. */
export async function dropDatabases() {
  for (const name of created.splice(0)) {
    await query(inject("stack").postgresUrl, `drop database if exists ${name} with (force)`);
  }
}

const created: string[] = [];
const shortId = () => randomUUID().slice(0, 8);

async function copyOf(template: string) {
  const url = new URL(inject("stack").postgresUrl);
  const name = `test_${shortId()}`;
  await query(url.href, `create database ${name} template ${template}`);
  created.push(name);
  url.pathname = name;
  return url.href;
}
