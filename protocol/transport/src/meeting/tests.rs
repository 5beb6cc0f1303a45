//! A meeting point that lies, and a host that is rude, on loopback.

use super::message::{Ask, PortWish, Tell, channel};
use super::{ALPN, MeetingPoint, public_games};
use crate::tuning::Peers;
use crate::{
    Dialer, Faults, Identity, JoinCode, Listener, Listing, Meeting, ServerAddress, Trust,
    handshake, socket, tls, tuning,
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

#[tokio::test]
async fn a_listing_is_cut_to_plain_text_and_a_long_message_ends_its_host() {
    let via = credulous_meeting_point(Hash::of(b"key"));
    let endpoint = tuning::endpoint(socket::open(ANYWHERE.into()).unwrap(), Peers::One).unwrap();
    let host = handshake::connect(&endpoint, via, &Identity::throwaway(), ALPN).await.ok().unwrap();
    let (mut writer, mut reader) = channel(&host, host.open_bi().await.unwrap());
    let register = |name: String| {
        let (map, mode) = ("a\r\nb".into(), "\u{202E}\u{1B}[2J".into());
        let listing = Some(Listing { name, map, mode, ..Listing::default() });
        Ask::Register { protocol: 0, listing, browsers: PortWish::No }
    };
    writer.write(&register("é".repeat(500))).await.unwrap();
    assert!(matches!(reader.read().await, Ok(Tell::Registered)));
    let [game] = &public_games(&via.into()).await.unwrap()[..] else { panic!("not one game") };
    let Listing { name, map, mode, .. } = &game.listing;
    assert_eq!([name, map, mode], [&"é".repeat(60), "a  b", "[2J"]);
    assert!(!game.is_compatible);

    writer.write(&register("é".repeat(1_024))).await.unwrap();
    assert!(reader.read::<Tell>().await.unwrap_err().text.starts_with("a message has 2"));
    assert!(public_games(&via.into()).await.unwrap().is_empty());
}
