// The least that Fastify and Postgres can do for a send. It is a process of its own, as the real server is.
import Fastify from "fastify";
import pg from "pg";

const db = new pg.Pool({ connectionString: process.env.DATABASE_URL });
await db.query("create table if not exists floor (id bigserial primary key, text text not null)");

const app = Fastify();
app.post<{ Body: { text: string } }>("/v1/channels/general/messages", async ({ body }) => {
  await db.query("insert into floor (text) values ($1)", [body.text]);
  return {};
});
console.log(JSON.stringify({ url: await app.listen({ host: "127.0.0.1", port: 0 }) }));
