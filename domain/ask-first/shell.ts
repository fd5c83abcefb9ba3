const TOKEN = /#.*|((?:\$\([^()\n]*\)|"(?:[^"\\]|\\.)*"|'[^']*'|\\.|[^\s;&|()<>`"'\\])+)|(\d?[<>]+&?)|[;&|()`\n]/g;
const QUOTING = /"((?:[^"\\]|\\.)*)"|'([^']*)'|\\(.)/g;

/** The words of each simple command in a shell's text, without quotes and redirections. Nothing is expanded. */
export function simpleCommands(script: string): string[][] {
  const commands: string[][] = [[]];
  let redirected = false;
  for (const [, word, redirection] of script.replace(/\\\r?\n/g, " ").matchAll(TOKEN)) {
    if (word && !redirected) commands.at(-1)?.push(word.replace(QUOTING, "$1$2$3"));
    else if (!word && !redirection) commands.push([]);
    // What a shell reads from is as good as an argument.
    redirected = redirection?.includes(">") ?? false;
  }
  return commands.filter((words) => words.length > 0);
}
