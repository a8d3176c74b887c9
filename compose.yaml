# The site alone, on SQLite: docker compose up -d
services:
  site:
    build: .
    restart: unless-stopped
    init: true
    ports:
      - "${LISTEN:-127.0.0.1:8000}:8000"
    volumes:
      - data:/data
    # Every setting but DOUBLECROSS_DATA, which is the volume.
    environment:
      - DOUBLECROSS_PUBLISHED_AT=${LISTEN:-127.0.0.1:8000}
      - PUBLIC_URL
      - DATABASE_URL
      - REDIS_URL
      - SECRET_KEY
      - EMAIL_URL
      - EMAIL_FROM
      - DOUBLECROSS_NAME
      - DOUBLECROSS_CONTACT
      - DOUBLECROSS_BACKUPS
      - DOUBLECROSS_METRICS_TOKEN
      - DOUBLECROSS_BLOCKED_WORDS
      - DOUBLECROSS_PUSH_HOSTS
      - DOUBLECROSS_SIGNUP
      - DOUBLECROSS_WORKERS
      - DOUBLECROSS_IDLE_SECONDS
      - DOUBLECROSS_LIMIT_FACTOR
      - DOUBLECROSS_DEBUG

volumes:
  data:
