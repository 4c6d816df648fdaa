# Two replicas on PostgreSQL behind Caddy, watched by Prometheus and Grafana. See docs/operating.md.
name: calibrant

x-replica: &replica
  build: ..
  restart: unless-stopped
  environment:
    CALIBRANT_ADMIN_KEY: ${CALIBRANT_ADMIN_KEY:?set it to 16 or more characters}
    CALIBRANT_DATABASE_URL: postgresql://calibrant@postgres/calibrant
    # Apart from the URL, so that it may hold any character.
    PGPASSWORD: ${POSTGRES_PASSWORD:?set a password for the database}
  depends_on:
    postgres:
      condition: service_healthy
  # Longer than the 20 seconds that a replica gives its open requests.
  stop_grace_period: 30s
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  networks: [default, database]

services:
  calibrant-1: *replica
  calibrant-2: *replica

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: calibrant
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set a password for the database}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, since the socket already answers while the database is first being set up.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, calibrant]
      interval: 2s
      retries: 30
    networks: [database]

  proxy:
    image: caddy:2
    restart: unless-stopped
    ports: ["127.0.0.1:8000:8000"]
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
    depends_on: [calibrant-1, calibrant-2]

  prometheus:
    image: prom/prometheus:v2.53.0
    restart: unless-stopped
    ports: ["127.0.0.1:9090:9090"]
    volumes:
      - ./prometheus:/etc/prometheus:ro
      - prometheus:/prometheus

  grafana:
    image: grafana/grafana:11.1.0
    restart: unless-stopped
    ports: ["127.0.0.1:3000:3000"]
    environment:
      GF_SECURITY_ADMIN_PASSWORD: ${GRAFANA_PASSWORD:?set a password for the Grafana user admin}
      GF_DASHBOARDS_DEFAULT_HOME_DASHBOARD_PATH: /etc/grafana/provisioning/dashboards/calibrant.json
      GF_ANALYTICS_REPORTING_ENABLED: "false"
    volumes:
      - ./grafana/datasources:/etc/grafana/provisioning/datasources:ro
      - ./grafana/dashboards:/etc/grafana/provisioning/dashboards:ro
      - grafana:/var/lib/grafana
    depends_on: [prometheus]

networks:
  database:
    internal: true

volumes:
  postgres:
  prometheus:
  grafana:
