/** With no terminal, gh wants a title, a body and a pushed branch, and allows one open pull request for a branch. */
export const GH = `#!/bin/sh
[ "$1" = --version ] && exit
verb=$2; shift 2; URL=https://github.test/ada/app/pull/7
[ $verb = edit ] && { [ "$1" = $URL ] || exit 1; shift; }
while [ $# -gt 0 ]; do
  case $1 in --head) head=$2;; --title) title=$2;; --body-file) body=$(cat -- "$2");; --base) ;; *) echo "unknown flag: $1" >&2; exit 1;; esac
  shift 2
done
if [ $verb = create ]; then
  [ -n "$title" ] && [ -n "$body" ] || { echo 'must provide --title and --body when not running interactively' >&2; exit 1; }
  git ls-remote --exit-code origin "refs/heads/$head" > /dev/null || { echo "Head ref must be a branch" >&2; exit 1; }
  [ -e "$NOTES/title" ] && { printf 'a pull request for branch "%s" into branch "main" already exists:\\n%s\\n' "$head" $URL >&2; exit 1; }
  printf %s "$title" > "$NOTES/title"
fi
printf '%s\\n%s' $verb "$body$CONSTELLATION_TOKEN" > "$NOTES/body"; echo $URL
`;
