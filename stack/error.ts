/** A failure whose message can be shown as it is: it names the cause and what to do. */
export class StackError extends Error {
  override name = "StackError";
}

export function hasCode(error: unknown, ...codes: string[]): boolean {
  return error instanceof Error && "code" in error && codes.includes(String(error.code));
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Runs `work`, turning a refusal by the file system (permissions, a full disk) into advice. */
export async function explainingFileErrors<T>(work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    const codes = ["EACCES", "EPERM", "EROFS", "ENOSPC", "EDQUOT", "ENOTDIR", "EEXIST", "ENAMETOOLONG", "ENOENT"];
    if (!hasCode(error, ...codes)) throw error;
    throw new StackError(
      `Constellation cannot use its files (${messageOf(error)}). ` +
        "Set CONSTELLATION_HOME to a folder that this user can write to, on a disk with free space.",
      { cause: error },
    );
  }
}
