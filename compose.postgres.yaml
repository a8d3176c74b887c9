# With PostgreSQL and Redis: docker compose -f compose.yaml -f compose.postgres.yaml up -d
services:
  site:
    environment:
      DATABASE_URL: ${DATABASE_URL:-postgres://doublecross@postgres/doublecross}
      PGPASSWORD: ${POSTGRES_PASSWORD:?set POSTGRES_PASSWORD}
      REDIS_URL: ${REDIS_URL:-redis://redis:6379/0}
    depends_on:
      postgres:
        condition: service_healthy
      redis:
        condition: service_started

  postgres:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: doublecross
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set POSTGRES_PASSWORD}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: pg_isready --host 127.0.0.1 --username doublecross
      interval: 5s

  redis:
    image: redis:7
    restart: unless-stopped
    command: redis-server --save ""

volumes:
  postgres:
