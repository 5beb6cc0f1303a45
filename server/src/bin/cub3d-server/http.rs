//! `--http`: three routes that only read. They are served apart from the game's thread, so that
//! they can say when it has stalled.

use anyhow::Context;
use cub3d_host::{Origin, PlayerStatus, Status};
use cub3d_server::ServerHandle;
use hyper::header::CONTENT_TYPE;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Method, Request, Response, StatusCode};
use hyper_util::rt::TokioIo;
use serde_json::{Value, json};
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;
use tokio::net::TcpListener;
use tokio::sync::Semaphore;

/// Further connections wait their turn.
const MAX_CONNECTIONS: usize = 64;
const MAX_CONNECTION_TIME: Duration = Duration::from_secs(5);
const MAX_REQUEST_BYTES: usize = 16 << 10;

/// Call this inside a tokio runtime.
pub fn bind(address: SocketAddr) -> anyhow::Result<TcpListener> {
    let listener = std::net::TcpListener::bind(address).and_then(|listener| {
        listener.set_nonblocking(true)?;
        TcpListener::from_std(listener)
    });
    listener.with_context(|| format!("cannot serve HTTP on {address}; pick another with --http"))
}

pub async fn serve(listener: TcpListener, server: ServerHandle) {
    let places = Arc::new(Semaphore::new(MAX_CONNECTIONS));
    while let Ok(place) = places.clone().acquire_owned().await {
        let Ok((stream, _)) = listener.accept().await else {
            // A failure, such as for want of file descriptors, would come again at once.
            tokio::time::sleep(Duration::from_millis(100)).await;
            continue;
        };
        let server = server.clone();
        let routes = service_fn(move |request: Request<_>| {
            let (server, (request, _)) = (server.clone(), request.into_parts());
            tokio::task::spawn_blocking(move || route(&request.method, request.uri.path(), &server))
        });
        let connection = http1::Builder::new()
            .keep_alive(false)
            .half_close(true)
            .max_buf_size(MAX_REQUEST_BYTES)
            .serve_connection(TokioIo::new(stream), routes);
        tokio::spawn(async move {
            _ = tokio::time::timeout(MAX_CONNECTION_TIME, connection).await;
            drop(place);
        });
    }
}

fn route(method: &Method, path: &str, server: &ServerHandle) -> Response<String> {
    let text = |code, text| respond(code, "text/plain; charset=utf-8", format!("{text}\n"));
    let answer = match path {
        _ if ![Method::GET, Method::HEAD].contains(method) => {
            Some(text(StatusCode::METHOD_NOT_ALLOWED, "use GET"))
        }
        "/healthz" => server.status().map(|status| match status.is_healthy {
            true => text(StatusCode::OK, "ok"),
            false => text(StatusCode::SERVICE_UNAVAILABLE, "the first map cannot start"),
        }),
        "/metrics" => Some(respond(StatusCode::OK, prometheus::TEXT_FORMAT, server.metrics())),
        "/status" => server.status().map(|status| {
            respond(StatusCode::OK, "application/json", format!("{}\n", status_page(&status)))
        }),
        _ => Some(text(StatusCode::NOT_FOUND, "there are /healthz, /metrics and /status")),
    };
    answer.unwrap_or_else(|| text(StatusCode::SERVICE_UNAVAILABLE, "the game has stalled"))
}

fn respond(code: StatusCode, format: &str, body: String) -> Response<String> {
    let response = Response::builder().status(code).header(CONTENT_TYPE, format).body(body);
    response.expect("our formats are valid headers")
}

/// Anybody may read `/status`, so it has no player's address or key.
fn status_page(status: &Status) -> Value {
    json!({
        "name": status.name,
        "version": env!("CARGO_PKG_VERSION"),
        "map": status.map,
        "mode": status.mode,
        "seconds_left": status.round.seconds_left,
        "max_players": status.max_players,
        "has_password": status.has_password,
        "worlds": status.worlds,
        "overloaded": status.is_overloaded,
        "snapshots_per_second": status.snapshots_a_second,
        "players": status.players.iter().map(player).collect::<Value>(),
    })
}

fn player(PlayerStatus { id, profile, tally, origin, .. }: &PlayerStatus) -> Value {
    json!({
        "id": id.0,
        "name": profile.name,
        "map": profile.map,
        "team": profile.team,
        "kills": tally.kills,
        "deaths": tally.deaths,
        "score": tally.score,
        "ping_ms": tally.ping_ms,
        "bot": *origin == Some(Origin::Bot),
        "away": origin.is_none(),
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use cub3d_cub::Source;
    use cub3d_server::{Config, Server};
    use cub3d_transport::Identity;
    use std::sync::mpsc;

    #[test]
    fn health_fails_for_as_long_as_the_game_is_stalled() {
        let (listen, identity) = (([127, 0, 0, 1], 0).into(), Identity::throwaway());
        let server = Server::start(&Source::hub(), Config::default(), listen, &identity);
        let server = server.unwrap();
        let code = |path| route(&Method::GET, path, &server.handle()).status().as_u16();
        assert_eq!(code("/healthz"), 200);
        std::thread::scope(|scope| {
            let ((stall, stalled), (release, released)) = (mpsc::channel(), mpsc::channel::<()>());
            scope.spawn(|| server.with_host(move |_| (stall.send(()), released.recv())));
            stalled.recv().unwrap();
            assert_eq!((code("/healthz"), code("/metrics")), (503, 200));
            drop(release);
        });
        assert_eq!(code("/healthz"), 200);
    }
}
