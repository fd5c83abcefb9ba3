import jsonc from "jsonc-parser";

// The files in which a project names its commands.

const SCRIPT_FIELDS = new Map([
  ["package.json", "scripts"],
  ["composer.json", "scripts"],
  ["deno.json", "tasks"],
  ["deno.jsonc", "tasks"],
]);

export const isManifest = (fileName: string): boolean => SCRIPT_FIELDS.has(fileName);

/** A manifest's commands by name. One that is missing has none. */
export function scriptsIn(fileName: string, text = ""): Map<string, string> {
  const scripts: unknown = jsonc.parse(text)?.[SCRIPT_FIELDS.get(fileName) ?? ""];
  return new Map(
    Object.entries(scripts ?? {}).map(([name, command]) => [
      name,
      typeof command === "string" ? command : JSON.stringify(command),
    ]),
  );
}

/** The commands that a Makefile or justfile runs for some targets, or for its first, and for what those need. */
export function recipesFor(text: string, targets: string[]): string[] {
  const rules = new Map<string, { needs: string[]; recipe: string[] }>();
  const variables = new Map<string, string>([["MAKE", "make"]]);
  const expand = (line: string): string =>
    line.replace(/\$[({](\w+)[)}]/g, (whole, name: string) => variables.get(name) ?? whole);
  let recipe: string[] = [];
  for (const line of text.replace(/\\\r?\n/g, " ").split(/\r?\n/)) {
    const [, variable, value = ""] = /^(\w+)\s*[:?]*=\s*(.*)/.exec(line) ?? [];
    const [, names, needs = "", inline = ""] = /^([^\s#.:=][^:=]*):+([^;]*);?(.*)/.exec(expand(line)) ?? [];
    if (variable) variables.set(variable, expand(value));
    else if (/^\s/.test(line)) recipe.push(line.replace(/^[\s@+-]+/, ""));
    else if (names) {
      const all = names.trim().split(/\s+/);
      recipe = rules.get(all[0] ?? "")?.recipe ?? [];
      recipe.push(inline);
      for (const name of all)
        rules.set(name, { needs: [...(rules.get(name)?.needs ?? []), ...needs.split(/\s+/)], recipe });
    }
  }
  const named = targets.filter((target) => rules.has(target));
  const wanted = new Set(named.length > 0 ? named : [...rules.keys()].slice(0, 1));
  for (const target of wanted) for (const need of rules.get(target)?.needs ?? []) wanted.add(need);
  return [...wanted].flatMap((target) => rules.get(target)?.recipe ?? []).map(expand);
}
