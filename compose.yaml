# Put the token in .env, then: docker compose up -d --build
services:
  pelman:
    build: .
    env_file: .env
    environment:
      # This wins over .env, where a path would be one on the host.
      PELMAN_DATABASE: /data/pelman.db
    volumes:
      - data:/data
    restart: unless-stopped
    init: true
    read_only: true
    tmpfs:
      - /tmp # SQLite sorts large results there
    cap_drop:
      - ALL
    security_opt:
      - no-new-privileges:true
    logging:
      options:
        max-size: 10m
        max-file: "3"
    # To read /healthz and /metrics from this machine:
    # ports:
    #   - 127.0.0.1:8080:8080

volumes:
  data:
