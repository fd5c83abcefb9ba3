# Copy .env.example to .env and fill it in, then: docker compose up --detach --build
name: constellation

x-constellation: &constellation
  build: .
  init: true
  restart: unless-stopped
  stop_grace_period: 30s
  environment: &constellation-settings # The password stays out of the URL, where it would need escaping.
    DATABASE_URL: postgres://constellation@postgres:5432/constellation
    PGPASSWORD: ${CONSTELLATION_DB_PASSWORD:?Set it in .env, as .env.example shows}
    TEMPORAL_ADDRESS: temporal:7233
    CONSTELLATION_PUBLIC_URL: ${CONSTELLATION_PUBLIC_URL:-}
    CONSTELLATION_TEMPORAL_UI_URL: ${CONSTELLATION_TEMPORAL_UI_URL:-http://127.0.0.1:8233}
    CONSTELLATION_WEBHOOK_ALLOW: ${CONSTELLATION_WEBHOOK_ALLOW:-}
    CONSTELLATION_SEND_RATE: ${CONSTELLATION_SEND_RATE:-}
    CONSTELLATION_BACKLOG_LIMIT: ${CONSTELLATION_BACKLOG_LIMIT:-}
    CONSTELLATION_QUERY_SECONDS: ${CONSTELLATION_QUERY_SECONDS:-}
    CONSTELLATION_LOG_LEVEL: ${CONSTELLATION_LOG_LEVEL:-}
    OIDC_ISSUER: ${OIDC_ISSUER:-}
    OIDC_CLIENT_ID: ${OIDC_CLIENT_ID:-}
    OIDC_CLIENT_SECRET: ${OIDC_CLIENT_SECRET:-}
    GATEWAY_BASE_URL: ${GATEWAY_BASE_URL:-}
    GATEWAY_API_KEY_HEADER: ${GATEWAY_API_KEY_HEADER:-}
    GATEWAY_API_KEY: ${GATEWAY_API_KEY:-}
    GATEWAY_MODEL: ${GATEWAY_MODEL:-}
  logging: &logging
    driver: local

x-health: &health
  interval: 5s
  timeout: 5s
  retries: 12
  start_period: 60s

x-setup: &setup
  restart: "no"
  entrypoint: ["/bin/sh"]
  volumes:
    - ./docker:/setup:ro

services:
  api:
    <<: *constellation
    command: ["serve"]
    environment:
      <<: *constellation-settings
      CONSTELLATION_OPERATOR_TOKEN: ${CONSTELLATION_OPERATOR_TOKEN:?Set it in .env, as .env.example shows}
      SLACK_APP_TOKEN: ${SLACK_APP_TOKEN:-}
      SLACK_BOT_TOKEN: ${SLACK_BOT_TOKEN:-}
    ports:
      - "${CONSTELLATION_HOST:-0.0.0.0}:${CONSTELLATION_PORT:-7420}:7420"
    # It delivers without Temporal, so it does not wait for it.
    depends_on:
      postgres-setup: { condition: service_completed_successfully }
    healthcheck:
      <<: *health
      test: ["CMD", "node", "-e", "fetch('http://127.0.0.1:7420/healthz').then(({ ok }) => process.exit(ok ? 0 : 1))"]

  worker:
    <<: *constellation
    command: ["worker"]
    depends_on:
      temporal-namespace: { condition: service_completed_successfully }

  postgres:
    image: postgres:17
    restart: unless-stopped
    stop_grace_period: 60s
    shm_size: 256mb
    # A failed statement or its error can quote a message, so neither is logged.
    command:
      - postgres
      - --max_connections=300
      - --shared_buffers=256MB
      - --log_min_messages=log
      - --log_min_error_statement=panic
      - --log_error_verbosity=terse
    environment:
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set it in .env, as .env.example shows}
      POSTGRES_INITDB_ARGS: --encoding=UTF8 --locale=C --lc-ctype=C.UTF-8 --data-checksums
    volumes:
      - postgres:/var/lib/postgresql/data
    logging: *logging
    healthcheck:
      <<: *health
      # Over TCP, because the image's first start runs a passing server on the socket alone.
      test: ["CMD", "pg_isready", "--host=127.0.0.1", "--username=postgres"]

  postgres-setup:
    <<: *setup
    image: postgres:17
    command: ["/setup/postgres-setup.sh"]
    environment:
      PGHOST: postgres
      PGUSER: postgres
      PGPASSWORD: ${POSTGRES_PASSWORD}
      CONSTELLATION_DB_PASSWORD: ${CONSTELLATION_DB_PASSWORD}
      TEMPORAL_DB_PASSWORD: ${TEMPORAL_DB_PASSWORD:?Set it in .env, as .env.example shows}
    depends_on:
      postgres: { condition: service_healthy }

  temporal-schema:
    <<: *setup
    image: temporalio/admin-tools:1.30.2
    command: ["/setup/temporal-schema.sh"]
    environment:
      SQL_PLUGIN: postgres12
      SQL_HOST: postgres
      SQL_PORT: "5432"
      SQL_USER: temporal
      SQL_PASSWORD: ${TEMPORAL_DB_PASSWORD}
    depends_on:
      postgres-setup: { condition: service_completed_successfully }

  temporal:
    image: temporalio/server:1.30.2
    restart: unless-stopped
    environment:
      DB: postgres12
      DB_PORT: "5432"
      POSTGRES_SEEDS: postgres
      POSTGRES_USER: temporal
      POSTGRES_PWD: ${TEMPORAL_DB_PASSWORD}
      BIND_ON_IP: 0.0.0.0
      DYNAMIC_CONFIG_FILE_PATH: /setup/temporal-settings.yaml
      LOG_LEVEL: warn
    volumes:
      - ./docker:/setup:ro
    logging: *logging
    depends_on:
      temporal-schema: { condition: service_completed_successfully }
    healthcheck:
      <<: *health
      test: ["CMD", "nc", "-z", "127.0.0.1", "7233"]

  temporal-namespace:
    <<: *setup
    image: temporalio/admin-tools:1.30.2
    command: ["/setup/temporal-namespace.sh"]
    environment:
      TEMPORAL_ADDRESS: temporal:7233
    depends_on:
      temporal: { condition: service_healthy }

  temporal-ui:
    image: temporalio/ui:2.34.0
    restart: unless-stopped
    environment:
      TEMPORAL_ADDRESS: temporal:7233
    # It has no login.
    ports:
      - "127.0.0.1:8233:8080"
    logging: *logging
    depends_on:
      temporal: { condition: service_healthy }
    healthcheck:
      <<: *health
      test: ["CMD", "nc", "-z", "127.0.0.1", "8080"]

volumes:
  postgres:
