# One web process, two workers, PostgreSQL and Redis. docs/deployment.md says what to put in .env.

x-guard: &guard
  build: .
  restart: unless-stopped
  # Reaps the git processes that outlive their parent.
  init: true
  stop_grace_period: 30s
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  environment:
    APP_ID: ${APP_ID:?Set APP_ID in .env}
    PRIVATE_KEY: ${PRIVATE_KEY:?Set PRIVATE_KEY in .env}
    WEBHOOK_SECRET: ${WEBHOOK_SECRET:?Set WEBHOOK_SECRET in .env}
    GITHUB_CLIENT_ID: ${GITHUB_CLIENT_ID:-}
    GITHUB_CLIENT_SECRET: ${GITHUB_CLIENT_SECRET:-}
    GUARD_PUBLIC_URL: ${GUARD_PUBLIC_URL:-}
    GUARD_METRICS_TOKEN: ${GUARD_METRICS_TOKEN:-}
    GHE_HOST: ${GHE_HOST:-}
    GITHUB_API_URL: ${GITHUB_API_URL:-}
    GUARD_SWEEP_SECONDS: ${GUARD_SWEEP_SECONDS:-}
    GUARD_LEASE_SECONDS: ${GUARD_LEASE_SECONDS:-}
    LOG_LEVEL: ${LOG_LEVEL:-}
    GUARD_HISTORY_DAYS: ${GUARD_HISTORY_DAYS:-}
    GUARD_CLONES_GB: ${GUARD_CLONES_GB:-}
    GUARD_CACHE_GB: ${GUARD_CACHE_GB:-}
    GUARD_REGISTRY_INSTALLATIONS: ${GUARD_REGISTRY_INSTALLATIONS:-}
    DATABASE_URL: postgresql://guard:${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}@postgres/guard
    REDIS_URL: redis://:${REDIS_PASSWORD:?Set REDIS_PASSWORD in .env}@redis
    # Each of the two workers paces its own writes to GitHub.
    GUARD_WRITE_INTERVAL_MS: "2000"
  depends_on:
    postgres: { condition: service_healthy }
    redis: { condition: service_healthy }

services:
  web:
    <<: *guard
    command: [serve, --role, web]
    # For an HTTPS proxy on this machine.
    ports: ["127.0.0.1:3000:3000"]
    volumes: ["web:/data"]

  worker-1:
    <<: *guard
    command: [serve, --role, worker]
    volumes: ["worker-1:/data"]

  worker-2:
    <<: *guard
    command: [serve, --role, worker]
    volumes: ["worker-2:/data"]

  postgres:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: guard
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      # Over TCP, since the server that sets up a new volume answers on the socket alone.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=guard]
      interval: 5s
      retries: 12

  # It holds nothing that the database does not, so it saves nothing.
  redis:
    image: redis:7
    restart: unless-stopped
    command: [redis-server, --save, "", --requirepass, "${REDIS_PASSWORD:?Set REDIS_PASSWORD in .env}"]
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD:?Set REDIS_PASSWORD in .env}
    healthcheck:
      test: [CMD-SHELL, "redis-cli ping | grep -q PONG"]
      interval: 5s
      retries: 12

volumes:
  web:
  worker-1:
  worker-2:
  postgres:
