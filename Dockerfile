FROM rust:1.95-bookworm AS build
WORKDIR /source
COPY . .
RUN cargo build --release --locked

FROM debian:bookworm-slim
RUN apt-get update \
    && apt-get install --yes --no-install-recommends ca-certificates curl \
    && rm -rf /var/lib/apt/lists/*
RUN useradd --system --uid 10001 --create-home --home-dir /data solvery \
    && install --directory --owner solvery /data/tables
COPY --from=build /source/target/release/solvery /usr/local/bin/solvery
USER 10001
WORKDIR /data
VOLUME /data
ENV SOLVERY_LISTEN=0.0.0.0:8080 DATABASE_URL=sqlite:///data/solvery.db SOLVERY_TABLES=/data/tables
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=5s CMD ["curl", "--fail", "--silent", "http://127.0.0.1:8080/readyz"]
ENTRYPOINT ["solvery"]
CMD ["serve"]
