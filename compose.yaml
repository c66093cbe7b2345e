# Put the token in .env, then: docker compose up -d --build
services:
  pelman:
    build: .
    env_file: .env
    environment:
      # This overrides .env, where a path would be one on the host.
      PELMAN_DATABASE: /data/pelman.db
    volumes:
      - data:/data
    restart: unless-stopped
    init: true
    mem_limit: 2g # the bot, and three uploads that are read with 512 MiB each
    read_only: true
    tmpfs:
      - /tmp # SQLite sorts large results there
    cap_drop:
      - ALL
    # Docker from Ubuntu's snap cannot start a container with this option. There, remove both lines.
    security_opt:
      - no-new-privileges:true
    logging:
      driver: json-file # the options below fail where the default driver is journald
      options:
        max-size: 10m
        max-file: "3"
    # To read /healthz and /metrics from this machine:
    # ports:
    #   - 127.0.0.1:8080:8080

volumes:
  data:
