import type { Cluster, Part } from "./cluster.js";
import type { TcpProxy } from "./proxy.js";

export interface Fault {
  name: string;
  /** Faults with the same victim do not happen together. */
  victim: Part;
  /** Whether sends cannot be stored while it lasts. */
  stopsSends?: boolean;
  begin(): unknown;
  end(): unknown;
}

/** A kill is ended by starting the cluster again. `turn` chooses among the API processes and the workers. */
export function kills(cluster: Cluster, turn = 0): Fault[] {
  return oneOfEach(cluster, turn).map((victim) => ({
    name: `${victim.kind} killed`,
    victim,
    begin: () => victim.signal("SIGKILL"),
    end() {},
  }));
}

function oneOfEach({ apis, workers, temporal, postgres }: Cluster, turn: number): Part[] {
  return [apis[turn % apis.length], workers[turn % workers.length], temporal, postgres];
}

function freeze(victim: Part): Fault {
  const stopsSends = victim.kind === "postgres";
  return { name: `${victim.kind} frozen`, victim, stopsSends, begin: () => victim.freeze(), end: () => victim.thaw() };
}

function loseConnections(victim: Part, proxy: TcpProxy): Fault[] {
  const stopsSends = victim.kind === "postgres";
  return [
    { name: `connections to ${victim.kind} cut`, victim, begin: proxy.cut, end() {} },
    { name: `connections to ${victim.kind} dropped`, victim, stopsSends, begin: proxy.drop, end: proxy.mend },
  ];
}

/** Each insert fails as it does when a table cannot grow. A sequence is the switch, since that waits for no lock. */
function fillDisk({ postgres: victim, sql }: Cluster): Fault {
  const setUp = `do $$ declare name text; begin
    if to_regnamespace('fault') is not null then return; end if;
    create schema fault;
    create sequence fault.disk_full minvalue 0;
    create function fault.grow() returns trigger language plpgsql security definer as $body$ begin
      if pg_sequence_last_value('fault.disk_full') = 1 then raise disk_full; end if;
      return new;
    end $body$;
    for name in select tablename from pg_tables where schemaname = 'public' order by 1 loop
      execute format('create trigger grow before insert on %I for each row execute function fault.grow()', name);
      commit;
    end loop;
  end $$`;
  const setFull = (full: number) => sql("select setval('fault.disk_full', $1)", [full]);
  return {
    name: "disk full",
    victim,
    stopsSends: true,
    begin: () => sql(setUp).then(() => setFull(1)),
    end: () => setFull(0),
  };
}

/** What Postgres services do when the disk is nearly full. */
function makeReadOnly({ postgres: victim, sql }: Cluster): Fault {
  const set = (value: string) =>
    sql(`alter system set default_transaction_read_only = ${value}`).then(() => sql("select pg_reload_conf()"));
  return { name: "postgres read-only", victim, stopsSends: true, begin: () => set("on"), end: () => set("off") };
}

/** One of each kind that leaves every process alive. */
export function stalls(cluster: Cluster, turn = 0): Fault[] {
  const { postgres, temporal, proxies } = cluster;
  return [
    ...oneOfEach(cluster, turn).map(freeze),
    ...loseConnections(postgres, proxies.postgres),
    ...loseConnections(temporal, proxies.temporal),
    fillDisk(cluster),
    makeReadOnly(cluster),
  ];
}
