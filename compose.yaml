services:
  gridhall:
    build: .
    restart: unless-stopped
    ports:
      # Only this machine can connect. To open a port to the network, take away 127.0.0.1: here, and
      # set GRIDHALL_PRIVATE to false.
      - "127.0.0.1:3000:3000"
      - "127.0.0.1:8124:8124"
    volumes:
      - data:/data
    # These come from your shell, or from a file .env beside this one. Any other option can be added.
    environment:
      GRIDHALL_PRIVATE: ${GRIDHALL_PRIVATE:-true}
      GRIDHALL_ALLOW_ORIGIN: ${GRIDHALL_ALLOW_ORIGIN:-}
      GRIDHALL_ADMIN_TOKEN: ${GRIDHALL_ADMIN_TOKEN:-}
      GRIDHALL_SIGN_UP: ${GRIDHALL_SIGN_UP:-}
      GRIDHALL_TRUSTED_PROXY: ${GRIDHALL_TRUSTED_PROXY:-}
      GRIDHALL_BACKUP_DIR: ${GRIDHALL_BACKUP_DIR:-}
    read_only: true
    cap_drop: [ALL]
    # The server takes up to 30 s to finish the requests in flight.
    stop_grace_period: 45s

volumes:
  data:
