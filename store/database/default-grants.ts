import type pg from "pg";
import { RUNTIME_ROLE } from "./connection.js";

/** Supabase grants these roles everything that is created in `public`, and serves them over its own HTTP API. */
const PROVIDERS_ROLES = ["anon", "authenticated", "service_role"];

// What is ours has a grant to the runtime role. Whatever else the database holds is left alone.
const REVOCATIONS = `
  with granted as (
    select 'routine' as kind, oid, oid::regprocedure::text as name, proowner as owner, (aclexplode(proacl)).grantee
    from pg_proc where prosecdef
    union all
    select 'table', oid, oid::regclass::text, relowner, (aclexplode(relacl)).grantee from pg_class
  ), ours as (select oid from granted where grantee = to_regrole($1))
  select distinct format('revoke all on %s %s from %s', kind, name, coalesce(quote_ident(rolname), 'public')) as statement
  from granted left join pg_roles on pg_roles.oid = grantee
  where (grantee = 0 or rolname = any($2)) and grantee <> owner and pg_has_role(owner, 'usage')
    and (granted.oid in (table ours) or granted.oid in (
      select objid from pg_depend where deptype = 'i' and classid = 'pg_class'::regclass and refobjid in (table ours)))`;

/** Takes our tables, sequences and definer functions away from everyone who got them by a default. */
export async function revokeDefaultGrants(client: pg.Client): Promise<void> {
  const { rows } = await client.query(REVOCATIONS, [RUNTIME_ROLE, PROVIDERS_ROLES]);
  if (rows.length > 0) await client.query(rows.map(({ statement }) => statement).join(";"));
}
