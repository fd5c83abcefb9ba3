#!/bin/sh
# Gives Constellation and Temporal a role and databases of their own. It runs at every start, so a password that is
# changed in .env takes effect.
set -eu

case "$TEMPORAL_DB_PASSWORD" in
*[\"\\]*)
  echo "TEMPORAL_DB_PASSWORD cannot hold \" or \\, because Temporal pastes it into a YAML file. Change it in .env." >&2
  exit 1
  ;;
esac

psql --no-psqlrc --quiet --set ON_ERROR_STOP=1 --dbname postgres <<'SQL'
SET client_min_messages = warning;
\getenv constellation_password CONSTELLATION_DB_PASSWORD
\getenv temporal_password TEMPORAL_DB_PASSWORD

SELECT format('CREATE ROLE %I', name)
FROM unnest(ARRAY['constellation', 'constellation_runtime', 'temporal']) name
WHERE to_regrole(name) IS NULL \gexec
ALTER ROLE constellation LOGIN PASSWORD :'constellation_password';
ALTER ROLE temporal LOGIN PASSWORD :'temporal_password';
GRANT constellation_runtime TO constellation;

SELECT format('CREATE DATABASE %I OWNER %I', name, split_part(name, '_', 1))
FROM unnest(ARRAY['constellation', 'temporal', 'temporal_visibility']) name
WHERE name NOT IN (SELECT datname FROM pg_database) \gexec
REVOKE ALL ON DATABASE constellation, temporal, temporal_visibility FROM PUBLIC;
SQL
