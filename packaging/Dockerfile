# From the top of the checkout: docker build -f packaging/Dockerfile -t cub3d-server .
FROM rust:1.95-bookworm AS build
WORKDIR /src
COPY . .
RUN cargo build --release --locked --package cub3d-server && packaging/build-web

FROM debian:bookworm-slim
RUN install -d -o 10001 -g 10001 -m 700 /data
COPY --from=build /src/target/release/cub3d-server /usr/local/bin/
COPY --from=build /src/target/web /usr/local/share/cub3d/web
USER 10001:10001
WORKDIR /data
VOLUME /data
EXPOSE 4242/udp
ENTRYPOINT ["cub3d-server", "--data-dir", "/data"]
