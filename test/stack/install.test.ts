import { existsSync } from "node:fs";
import { mkdir, readFile, realpath, rename, rm, symlink, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, test } from "vitest";
import { choosePostgresFolder } from "../../stack/conda.js";
import { findPostgres, findTemporal, StackError } from "../../stack/index.js";
import { ensurePostgres } from "../../stack/install.js";
import { asRoot, eventually, isAlive, kill9, optionsFor, scratch, setEnv, supervisor, writeScript } from "./support.js";

/** A machine with nothing on its PATH, and a home whose data needs Postgres 99, which no real machine has. */
async function bareMachine() {
  const root = await realpath(await scratch(0o755));
  const [bin, home, programsDir] = ["bin", "home", "programs"].map((name) => join(root, name));
  await mkdir(join(home, "postgres/data"), { recursive: true });
  await writeFile(join(home, "postgres/data/PG_VERSION"), "99\n");
  setEnv("PATH", bin);
  for (const name of ["CONSTELLATION_POSTGRES_BIN", "MAMBA_EXE", "CONDA_EXE"]) setEnv(name, undefined);
  const postgres = async (major) => {
    const binDir = join(root, `postgres-${major}`);
    await writeScript(join(binDir, "postgres"), `echo "postgres (PostgreSQL) ${major}.1"`);
    await writeScript(join(binDir, "initdb"), "");
    return binDir;
  };
  const calls = async () => (await readFile(join(root, "calls"), "utf8").catch(() => "")).split("\n").slice(0, -1);
  const program = (name, body) => writeScript(join(bin, name), `echo "${name} $*" >> '${root}/calls'\n${body}`);
  const conda = async (after = "") =>
    program("micromamba", `mkdir "$4" && cp -R '${await postgres(99)}' "$4/bin" || exit 1\n${after}`);
  return { root, bin, home, programsDir, postgres, calls, program, conda, options: optionsFor(home, { programsDir }) };
}

test("the setting comes before the PATH, where links lead to the real folder and other versions are passed over", async () => {
  const { root, bin, options, postgres } = await bareMachine();
  const [wanted, other] = [await postgres(99), await postgres(98)];
  expect(await findPostgres(options)).toBeUndefined();
  await mkdir(bin);
  await symlink(join(wanted, "postgres"), join(bin, "postgres"));
  setEnv("PATH", `${other}:${bin}`);
  expect(await findPostgres(options)).toEqual({ binDir: wanted, major: 99 });

  setEnv("CONSTELLATION_POSTGRES_BIN", other);
  expect(await findPostgres({ home: join(root, "new") })).toEqual({ binDir: other, major: 98 });
  await expect(findPostgres(options)).rejects.toThrow(
    "holds Postgres 98, while this home's data was made by Postgres 99",
  );
  setEnv("CONSTELLATION_POSTGRES_BIN", root);
  await expect(findPostgres(options)).rejects.toThrow("holds no `postgres` program");
  setEnv("CONSTELLATION_POSTGRES_BIN", await postgres(12));
  await expect(findPostgres({ home: join(root, "new") })).rejects.toThrow("Postgres 15 or later");
});

test("a Temporal setting that names no Temporal is an error", async () => {
  const { root, options } = await bareMachine();
  setEnv("CONSTELLATION_TEMPORAL_BIN", root);
  await expect(findTemporal(options)).rejects.toThrow("does not run as the Temporal CLI");
});

test("starts at the same moment install the data's version once, from conda-forge alone, without our secrets", async () => {
  const { root, programsDir, options, conda, calls } = await bareMachine();
  setEnv("CONSTELLATION_OPERATOR_TOKEN", "not-for-children");
  await conda(`env > '${root}/env'`);
  const prefix = join(programsDir, "postgres-99");
  const found = await Promise.all([1, 2, 3].map(() => ensurePostgres(options)));
  expect(found).toEqual(Array(3).fill({ binDir: join(prefix, "bin"), major: 99 }));
  expect(await calls()).toEqual([
    `micromamba create --yes --prefix ${prefix} --override-channels --channel conda-forge postgresql=99`,
  ]);
  expect(options.lines.join("\n")).toMatch(/Installing Postgres 99 from conda-forge[\s\S]*Installed Postgres 99/);
  expect(await readFile(join(root, "env"), "utf8")).not.toContain("not-for-children");
});

test("an install whose supervisor was killed is stopped and done again", async () => {
  const { root, home, programsDir, options, conda, calls } = await bareMachine();
  await conda(`echo $$ > '${root}/pid.new'; mv '${root}/pid.new' '${root}/pid'; sleep 100`);
  const earlier = await supervisor("postgres", home, { programs: programsDir });
  await eventually(() => existsSync(join(root, "pid")));
  await kill9(earlier.pid);
  expect(await findPostgres(options)).toBeUndefined();

  await rm(join(root, "bin/micromamba"));
  await conda();
  expect((await ensurePostgres(options)).major).toBe(99);
  expect(await calls()).toHaveLength(2);
  expect(await isAlive(Number(await readFile(join(root, "pid"), "utf8")))).toBe(false);
});

test("an install that was moved, and so cannot run, is made again", async () => {
  const { root, programsDir, options, conda, calls } = await bareMachine();
  await conda();
  await ensurePostgres(options);
  const moved = join(root, "moved");
  await rename(programsDir, moved);
  expect((await ensurePostgres({ ...options, programsDir: moved })).binDir).toBe(join(moved, "postgres-99/bin"));
  expect(await calls()).toHaveLength(2);
});

test("when every way fails, one message says what to install and why the install failed", async () => {
  const { options, program } = await bareMachine();
  await program("conda", "echo 'nothing provides postgresql 99' >&2; exit 1");
  const error = await ensurePostgres(options).catch((error) => error);
  expect(error).toBeInstanceOf(StackError);
  expect(error.message).toMatch(/^Postgres 99 was not found.*postgresql-99.*Docker Compose[\s\S]*nothing provides/);
});

test.each([
  ["apt-get", "apt-get install --yes postgresql-99"],
  ...(asRoot ? [] : [["brew", "brew install postgresql@99"]]),
])("%s runs only after a yes", async (name, command) => {
  const { bin, options, program, postgres, calls } = await bareMachine();
  await writeScript(join(bin, "sudo"), `name=$1; shift; exec '${bin}'/$name "$@"`);
  await program(name, `[ "$1" != install ] || ln -s '${await postgres(99)}/postgres' '${bin}'`);
  const questions: string[] = [];
  const answering = (yes) => ({ ...options, confirm: async (question) => questions.push(question) > 0 && yes });

  await expect(ensurePostgres(answering(false))).rejects.toThrow("Postgres 99 was not found");
  expect(questions).toEqual([expect.stringContaining(command)]);
  expect(await calls()).toEqual([]);
  expect((await ensurePostgres(answering(true))).major).toBe(99);
  expect((await calls()).at(-1)).toBe(command);
});

test("Postgres is installed elsewhere when it could not run from the programs folder", async () => {
  const open = await scratch(0o755);
  expect(await choosePostgresFolder({ home: join(open, "my hōme") })).toBe(join(open, "my hōme/programs"));
  const unfit = [join(open, "x".repeat(230)), join(open, "$cash"), ...(asRoot ? [await scratch(0o700)] : [])];
  for (const home of unfit) expect(await choosePostgresFolder({ home })).toMatch(/\/constellation-programs$/);
});
