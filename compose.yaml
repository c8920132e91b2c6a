# Put DISCORD_TOKEN and POSTGRES_PASSWORD in .env, then: docker compose up -d
services:
  bot:
    build: .
    environment:
      DISCORD_TOKEN: ${DISCORD_TOKEN:?put it in .env}
      DATABASE_URL: postgresql://freecell@database/freecell
      PGPASSWORD: ${POSTGRES_PASSWORD:?put it in .env} # outside the URL, so that it may hold any character
    volumes:
      - data:/data
    depends_on:
      database:
        condition: service_healthy
    init: true
    restart: unless-stopped
    stop_grace_period: 30s
    logging:
      driver: local # which rotates

  database:
    image: postgres:17
    environment:
      POSTGRES_USER: freecell
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?put it in .env}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, freecell]
      interval: 5s
      retries: 12
    restart: unless-stopped
    logging:
      driver: local

volumes:
  data:
  database:
