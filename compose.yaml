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
    environment:
      - PUBLIC_URL
      - EMAIL_URL
      - EMAIL_FROM
      - DOUBLECROSS_NAME
      - DOUBLECROSS_CONTACT
      - DOUBLECROSS_WORKERS
      - DOUBLECROSS_METRICS_TOKEN

volumes:
  data:
