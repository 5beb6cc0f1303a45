//! A browser's handshake: its HTTP/3 request, the proof of its key, and its goodbye.

use crate::loopback::{ANY_PORT, connect, framed, run};
use crate::{Target, assert_printable, joined, pieces};
use cub3d_protocol::Packet;
use cub3d_transport::{Browsers, Identity, Listener, Meeting, StoredCertificates};
use rcgen::{KeyPair, PublicKeyData};
use ring::rand::SystemRandom;
use ring::signature::{ECDSA_P256_SHA256_FIXED_SIGNING, EcdsaKeyPair};
use std::time::SystemTime;
use web_transport_proto::{Capsule, ConnectRequest};

pub const BROWSER: Target = Target { name: "browser", check: |it| run(visit(it)), seeds };

/// The game's stream starts with its type and its session's number, then a framed nonce.
const BEFORE_THE_NONCE: usize = 2 + 1 + 2;

/// The pieces are the request, further hashes to sign, what is XORed into the framed proof, what
/// follows it on the game's stream, a datagram, and what follows the request.
async fn visit(input: &[u8]) -> bool {
    let mut pieces = pieces(input);
    let [request, hashes, damage, rest, datagram, capsules] =
        std::array::from_fn(|_| pieces.next().unwrap_or_default());
    let identity = Identity::throwaway();
    let certificates = StoredCertificates::default().renew(SystemTime::now()).unwrap();
    let certificates = tokio::sync::watch::channel(certificates).1;
    let browsers = Browsers { certificates, page: None, is_direct: true };
    let mut server =
        Listener::bind(ANY_PORT, &identity, Meeting::default(), Some(browsers)).unwrap();
    let (connection, _) = connect(server.address().unwrap(), "h3").await;

    let (mut asking, mut answer) = connection.open_bi().await.unwrap();
    let is_honest = request.is_empty();
    _ = asking.write_all(&if is_honest { honest_request() } else { request.to_vec() }).await;
    if !is_honest {
        _ = asking.finish();
        return answer.read_to_end(usize::MAX).await.is_ok_and(|it| !it.is_empty());
    }
    let (mut send, mut receive) = connection.accept_bi().await.unwrap();
    let mut greeting = [0; BEFORE_THE_NONCE + 32];
    receive.read_exact(&mut greeting).await.unwrap();
    let ours = <[u8; 32]>::from(identity.fingerprint());
    let mut proof = framed(&prove(&greeting[BEFORE_THE_NONCE..], &[&ours, hashes].concat()));
    let is_true = hashes.is_empty() && damage.iter().take(proof.len()).all(|byte| *byte == 0);
    proof.iter_mut().zip(damage).for_each(|(byte, damage)| *byte ^= damage);
    _ = send.write_all(&[&proof, rest].concat()).await;
    _ = send.finish();
    _ = connection.send_datagram(datagram.to_vec().into());

    let arrival = tokio::select! {
        biased;
        arrival = server.accept() => arrival,
        _ = answer.read_to_end(usize::MAX) => None,
    };
    // A damaged length may cut the further hashes off, but then the signature is of other bytes.
    assert_eq!(arrival.is_some(), is_true, "only a true proof lets a browser in");
    let Some(mut arrival) = arrival else { return false };
    _ = asking.write_all(capsules).await;
    _ = asking.finish();
    loop {
        if let Some(Packet::Disconnect(reason)) = arrival.link.poll() {
            assert_printable(&reason.text);
            return true;
        }
        tokio::task::yield_now().await;
    }
}

fn honest_request() -> Vec<u8> {
    let (url, mut bytes) = (url::Url::parse("https://localhost/cub3d").unwrap(), Vec::new());
    ConnectRequest::new(url).encode(&mut bytes).unwrap();
    bytes
}

fn prove(nonce: &[u8], hashes: &[u8]) -> Vec<u8> {
    let key = KeyPair::generate_for(&rcgen::PKCS_ECDSA_P256_SHA256).unwrap();
    let (random, algorithm) = (SystemRandom::new(), &ECDSA_P256_SHA256_FIXED_SIGNING);
    let signer = EcdsaKeyPair::from_pkcs8(algorithm, key.serialized_der(), &random).unwrap();
    let signature = signer.sign(&random, &[b"cub3d browser proof 1", nonce, hashes].concat());
    [&key.subject_public_key_info(), signature.unwrap().as_ref(), hashes].concat()
}

fn seeds() -> Vec<Vec<u8>> {
    let mut capsule = Vec::new();
    Capsule::CloseWebTransportSession { code: 1, reason: "bye".into() }.encode(&mut capsule);
    let goodbye = [&[0, capsule.len() as u8][..], &capsule].concat();
    vec![joined([&[][..], &[], &[0; 8], &framed(b"hello"), &[0, 1, 2], &goodbye]), honest_request()]
}
