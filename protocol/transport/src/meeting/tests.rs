//! A meeting point that lies, on loopback.

use super::{ALPN, MeetingPoint};
use crate::tuning::Peers;
use crate::{
    Dialer, Faults, Identity, JoinCode, Listener, Meeting, ServerAddress, Trust, tls, tuning,
};
use cub3d_protocol::Hash;
use std::net::{Ipv4Addr, SocketAddr};
use std::sync::Arc;

const ANYWHERE: (Ipv4Addr, u16) = (Ipv4Addr::LOCALHOST, 0);

/// It takes every host for the holder of `key`.
fn credulous_meeting_point(key: Hash) -> SocketAddr {
    let (socket, point) = MeetingPoint::bind(ANYWHERE.into(), None).unwrap();
    let mut config =
        quinn::ServerConfig::with_crypto(tls::server(&Identity::throwaway(), &[ALPN], None));
    config.transport_config(tuning::transport(quinn::Side::Server).into());
    let endpoint = tuning::endpoint(socket, Peers::Clients(config)).unwrap();
    let (address, point) = (endpoint.local_addr().unwrap(), Arc::new(point));
    tokio::spawn(async move {
        while let Some(incoming) = endpoint.accept().await {
            let (path, point) = (incoming.remote_address().into(), point.clone());
            tokio::spawn(async move {
                let connection = incoming.await.ok()?;
                let stream = connection.accept_bi().await.ok()?;
                point.serve((connection, stream), path, key).await;
                Some(())
            });
        }
    });
    address
}

#[tokio::test]
async fn a_meeting_point_cannot_pass_another_off_as_the_host() {
    let (meant, impostor) = (Identity::throwaway(), Identity::throwaway());
    for (host, is_welcome) in [(&meant, true), (&impostor, false)] {
        let via = ServerAddress::from(credulous_meeting_point(meant.fingerprint()));
        let meeting = Meeting { is_relay: false, via: Some(via.clone()) };
        let listener = Listener::bind(ANYWHERE.into(), host, meeting, None).unwrap();
        let mut join_code = listener.join_code().unwrap();
        join_code.wait_for(Option::is_some).await.unwrap().clone().unwrap().unwrap();

        let address = via.with_code(JoinCode::of(meant.fingerprint()));
        let faults = Faults { latency_ms: 40, ..Faults::default() };
        let dialer =
            Dialer { address, identity: Identity::throwaway(), trust: Trust::Anyone, faults };
        match dialer.dial().await {
            Ok(link) => assert!(is_welcome && link.round_trip().as_millis() >= 40),
            Err(reason) => assert!(!is_welcome && reason.text.contains("impostor"), "{reason}"),
        }
    }
}
