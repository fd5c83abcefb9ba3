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
export async function createDatabase() {
  const url = new URL(inject("stack").postgresUrl);
  const name = `test_${randomUUID().slice(0, 8)}`;
  await query(url.href, `create database ${name}`);
  url.pathname = name;
  return url.href;
}
