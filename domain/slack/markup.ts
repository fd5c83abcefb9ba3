const ENTITIES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;" };
const CHARACTERS: Record<string, string> = { amp: "&", lt: "<", gt: ">" };

/** With these three escaped, no text can become a mention or a disguised link. */
export function escapeForSlack(text: string): string {
  return text.replace(/[&<>]/g, (character) => ENTITIES[character] ?? character);
}

/** What a person typed, from the form in which Slack delivers it. */
export function typedInSlack(text: string): string {
  return text
    .replace(/<([^<>|]*)(?:\|([^<>]*))?>/g, (_, target: string, label?: string) => unwrapped(target, label))
    .replace(/&(amp|lt|gt);/g, (entity, name: string) => CHARACTERS[name] ?? entity);
}

/** Slack's people and groups are not ours, so they lose the `@` that would mention a namesake here. */
function unwrapped(target: string, label?: string): string {
  if (/^[@!]/.test(target)) return `(${(label ?? target).replace(/^[@!]/, "")} in Slack)`;
  if (target.startsWith("#")) return label ? `#${label}` : target;
  if (!label) return target;
  // Slack itself makes links of what looks like an address, such as main.py.
  return target.replace(/^(?:https?:\/\/|mailto:|tel:)/, "") === label || target === label
    ? label
    : `${label} (${target})`;
}
