name: duelhall

services:
  duelhall:
    build: .
    restart: unless-stopped
    # DISCORD_TOKEN, and any other setting in docs/hosts/reference.md.
    env_file: .env
    volumes:
      - data:/data
    read_only: true
    tmpfs:
      - /tmp
    cap_drop:
      - ALL
    security_opt:
      - no-new-privileges:true
    logging:
      driver: json-file
      options:
        max-size: 10m
        max-file: "3"

volumes:
  data:
