#!/bin/sh
# Creates the namespace once. Temporal's port opens some seconds before it can do so.
set -u

for _ in $(seq 60); do
  temporal operator namespace describe --namespace default >/dev/null 2>&1 && exit 0
  temporal operator namespace create --namespace default --retention 72h
  sleep 2
done
echo "Temporal's namespace could not be created. See: docker compose logs temporal" >&2
exit 1
