FROM rust:1.95-bookworm AS build
WORKDIR /source
COPY . .
# Linked statically, it needs nothing beside it but the certificates with which it posts webhooks.
RUN cargo rustc --release --locked --bin gridhall -- -C target-feature=+crt-static \
    && install -D target/release/gridhall /image/bin/gridhall \
    && install -D -m 644 /etc/ssl/certs/ca-certificates.crt /image/etc/ssl/certs/ca-certificates.crt \
    && mkdir /empty \
    && rm -r target

FROM scratch
COPY --from=build /image /
COPY --from=build --chown=10001:10001 /empty /data
USER 10001:10001
WORKDIR /data
VOLUME /data
ENV PATH=/bin GRIDHALL_LISTEN=0.0.0.0:3000 GRIDHALL_REFEREE_LISTEN=0.0.0.0:8124
EXPOSE 3000 8124
HEALTHCHECK --interval=15s --timeout=5s --start-period=10s CMD ["gridhall", "health"]
ENTRYPOINT ["gridhall"]
