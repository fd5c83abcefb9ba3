/** The page's address of a message or task, with its buttons; without one, of Needs me. */
export function pageUrl(origin: string, workspaceId: string, id?: string): string {
  return `${origin}/w/${workspaceId}${id ? `/m/${id}` : ""}`;
}
