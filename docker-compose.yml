# The API needs a key before it starts; docs/operations.md has the commands.

x-solvery: &solvery
  build: .
  restart: unless-stopped
  environment:
    DATABASE_URL: postgres://solvery@postgres/solvery
    PGPASSWORD: ${POSTGRES_PASSWORD:?set POSTGRES_PASSWORD, for example in .env}
    SOLVERY_LOG_FORMAT: json
    SOLVERY_WEBHOOK_HOSTS: ${SOLVERY_WEBHOOK_HOSTS:-}
  volumes:
    - tables:/data/tables
  depends_on:
    postgres:
      condition: service_healthy

services:
  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: solvery
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set POSTGRES_PASSWORD, for example in .env}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, solvery]
      interval: 2s
      retries: 30

  api:
    <<: *solvery
    command: [serve, --workers, "0"]
    ports:
      - ${SOLVERY_PUBLISH:-127.0.0.1:8080}:8080

  worker:
    <<: *solvery
    # The image's health check asks this port. It is open only to Compose's own network.
    command: [worker, --listen, "0.0.0.0:8080"]

volumes:
  postgres:
  tables:
