//! What the page does, natively: it reads a link, dials by WebTransport and proves its key.

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use cub3d_protocol::{DisconnectReason, Hash, Link, Packet};
use quinn::crypto::rustls::QuicClientConfig;
use quinn::rustls::client::danger::{
    HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier,
};
use quinn::rustls::pki_types::{CertificateDer, ServerName, UnixTime};
use quinn::rustls::{self, DigitallySignedStruct, SignatureScheme};
use quinn::{Connection, Endpoint};
use rcgen::{KeyPair, PublicKeyData};
use ring::rand::SystemRandom;
use ring::signature::{ECDSA_P256_SHA256_FIXED_SIGNING, EcdsaKeyPair};
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;
use tokio::io::{AsyncRead, AsyncReadExt};
use tokio::sync::mpsc::{self, UnboundedReceiver, UnboundedSender};
use web_transport_proto::{
    Capsule, ConnectRequest, ConnectResponse, Frame, Http3CapsuleReader, Settings, VarInt,
};

type Fallible<T> = Result<T, Box<dyn std::error::Error + Send + Sync>>;

#[derive(Clone)]
pub struct Browser {
    pub server: SocketAddr,
    /// The certificates that it trusts, and that it signs.
    pub hashes: Vec<Hash>,
    pub key: Arc<KeyPair>,
    /// Applied to each proof before it is sent.
    pub garble: fn(&mut Vec<u8>),
    /// Whether it leaves as a closed tab does, with no reason.
    pub leaves_silently: bool,
}

impl Browser {
    /// `link` may be a fragment alone. With no host in it, the page's is loopback.
    pub fn at(link: &str) -> Browser {
        let value = |key: &str| link.split(['#', '&']).find_map(|it| it.strip_prefix(key)).unwrap();
        let server = value("server=");
        let server = server.parse().or_else(|_| format!("127.0.0.1{server}").parse()).unwrap();
        let hash = |text| <[u8; 32]>::try_from(BASE64_URL_SAFE_NO_PAD.decode(text).unwrap());
        let hashes = value("cert=").split('.').map(|text| hash(text).unwrap().into()).collect();
        let key = Arc::new(KeyPair::generate_for(&rcgen::PKCS_ECDSA_P256_SHA256).unwrap());
        Browser { server, hashes, key, garble: |_| {}, leaves_silently: false }
    }

    pub fn fingerprint(&self) -> Hash {
        Hash::of(&self.key.subject_public_key_info())
    }

    /// Call this inside a tokio runtime.
    pub fn start(self, pause: Duration) -> BrowserLink {
        let ((arrived, inbox), (outbox, to_send)) =
            (mpsc::unbounded_channel(), mpsc::unbounded_channel());
        let browser = self.clone();
        tokio::spawn(async move {
            tokio::time::sleep(pause).await;
            let reason = browser.play(&arrived, to_send).await;
            _ = arrived
                .send(Packet::Disconnect(reason.unwrap_or_else(DisconnectReason::accidental)));
        });
        BrowserLink { browser: self, inbox, outbox }
    }

    /// One handshake.
    pub async fn dial(&self, protocol: &str) -> Fallible<Connection> {
        let tls = QuicClientConfig::try_from(trusting(self.hashes.clone(), protocol))?;
        let socket = cub3d_transport::open_socket(match self.server.ip().is_loopback() {
            true => (self.server.ip(), 0).into(),
            false => ([0, 0, 0, 0], 0).into(),
        })?;
        let runtime = Arc::new(quinn::TokioRuntime);
        let mut endpoint =
            Endpoint::new_with_abstract_socket(Default::default(), None, socket, runtime)?;
        endpoint.set_default_client_config(quinn::ClientConfig::new(Arc::new(tls)));
        Ok(endpoint.connect(self.server, "localhost")?.await?)
    }

    async fn play(
        &self,
        arrived: &UnboundedSender<Packet>,
        mut to_send: UnboundedReceiver<Packet>,
    ) -> Fallible<DisconnectReason> {
        let connection = match self.dial("h3").await {
            Ok(connection) => connection,
            Err(_) => self.dial("h3").await?,
        };
        let (mut control, mut settings) = (connection.open_uni().await?, Settings::default());
        settings.enable_webtransport(1);
        settings.write(&mut control).await?;
        let mut theirs = connection.accept_uni().await?;
        assert_eq!(Settings::read(&mut theirs).await?.supports_webtransport(), 1);
        let (mut request, mut answer) = connection.open_bi().await?;
        let url = format!("https://{}/cub3d", self.server);
        ConnectRequest::new(url.parse::<url::Url>()?).write(&mut request).await?;
        ConnectResponse::read(&mut answer).await?;

        let (mut send, mut receive) = connection.accept_bi().await?;
        let header = [VarInt::read(&mut receive).await?, VarInt::read(&mut receive).await?];
        assert_eq!(header.map(VarInt::into_inner), [0x41, 0]);
        send.write_all(&framed(&self.proof(&message(&mut receive).await?))).await?;
        let messages = async {
            while let Ok(bytes) = message(&mut receive).await {
                _ = arrived.send(Packet::Reliable(bytes));
            }
        };
        let datagrams = async {
            while let Ok(bytes) = connection.read_datagram().await {
                _ = arrived.send(Packet::Datagram(bytes.strip_prefix(&[0]).unwrap().into()));
            }
        };
        let sending = async {
            while let Some(packet) = to_send.recv().await {
                match packet {
                    Packet::Reliable(bytes) => _ = send.write_all(&framed(&bytes)).await,
                    Packet::Datagram(bytes) => {
                        _ = connection.send_datagram([&[0], &bytes[..]].concat().into());
                    }
                    Packet::Disconnect(reason) => {
                        _ = request.write_all(&self.goodbye(reason)).await
                    }
                }
            }
        };
        let mut capsules = Http3CapsuleReader::new(answer);
        tokio::select! {
            biased;
            capsule = capsules.read() => match capsule? {
                Some(Capsule::CloseWebTransportSession { code, reason }) => {
                    Ok(DisconnectReason { text: reason, accidental: code == 1 })
                }
                _ => Err("no reason was given".into()),
            },
            _ = async { tokio::join!(messages, datagrams) } => Err("no reason was given".into()),
            () = sending => Err("given up".into()),
        }
    }

    fn proof(&self, nonce: &[u8]) -> Vec<u8> {
        let (random, algorithm) = (SystemRandom::new(), &ECDSA_P256_SHA256_FIXED_SIGNING);
        let signer =
            EcdsaKeyPair::from_pkcs8(algorithm, self.key.serialized_der(), &random).unwrap();
        let hashes: Vec<u8> = self.hashes.iter().flat_map(|it| <[u8; 32]>::from(*it)).collect();
        let signature = signer.sign(&random, &[b"cub3d browser proof 1", nonce, &hashes].concat());
        let key = self.key.subject_public_key_info();
        let mut proof = [&key, signature.unwrap().as_ref(), &hashes].concat();
        (self.garble)(&mut proof);
        proof
    }

    fn goodbye(&self, reason: DisconnectReason) -> Vec<u8> {
        let reason = if self.leaves_silently { String::new() } else { reason.text };
        let (mut capsule, mut frame) = (Vec::new(), Vec::new());
        Capsule::CloseWebTransportSession { code: 0, reason }.encode(&mut capsule);
        Frame::DATA.encode(&mut frame);
        VarInt::from_u32(capsule.len() as u32).encode(&mut frame);
        [frame, capsule].concat()
    }
}

fn framed(message: &[u8]) -> Vec<u8> {
    [&(message.len() as u16).to_be_bytes(), message].concat()
}

async fn message(stream: &mut (impl AsyncRead + Unpin)) -> Fallible<Vec<u8>> {
    let mut bytes = vec![0; stream.read_u16().await?.into()];
    stream.read_exact(&mut bytes).await?;
    Ok(bytes)
}

pub struct BrowserLink {
    browser: Browser,
    inbox: UnboundedReceiver<Packet>,
    outbox: UnboundedSender<Packet>,
}

impl Link for BrowserLink {
    fn poll(&mut self) -> Option<Packet> {
        self.inbox.try_recv().ok()
    }

    fn send(&mut self, packet: Packet) {
        _ = self.outbox.send(packet);
    }

    fn round_trip(&self) -> Option<Duration> {
        Some(Duration::from_millis(1))
    }

    fn redial(&mut self) {
        *self = self.browser.clone().start(Duration::from_millis(500));
    }

    fn parting_time(&self) -> Duration {
        Duration::from_secs(1)
    }
}

/// TLS that takes a certificate by its hash, as `serverCertificateHashes` does.
pub fn trusting(hashes: Vec<Hash>, protocol: &str) -> rustls::ClientConfig {
    let mut tls = rustls::ClientConfig::builder_with_provider(cub3d_transport::tls_provider())
        .with_protocol_versions(&[&rustls::version::TLS13])
        .unwrap()
        .dangerous()
        .with_custom_certificate_verifier(Arc::new(Pinned(hashes)))
        .with_no_client_auth();
    tls.alpn_protocols = vec![protocol.into()];
    tls
}

#[derive(Debug)]
struct Pinned(Vec<Hash>);

impl ServerCertVerifier for Pinned {
    fn verify_server_cert(
        &self,
        certificate: &CertificateDer,
        _: &[CertificateDer],
        _: &ServerName,
        _: &[u8],
        _: UnixTime,
    ) -> Result<ServerCertVerified, rustls::Error> {
        let is_known = self.0.contains(&Hash::of(certificate));
        let unknown = rustls::Error::General("an unknown certificate".into());
        is_known.then(ServerCertVerified::assertion).ok_or(unknown)
    }

    fn verify_tls12_signature(
        &self,
        _: &[u8],
        _: &CertificateDer,
        _: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, rustls::Error> {
        Err(rustls::PeerIncompatible::Tls12NotOffered.into())
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, rustls::Error> {
        let algorithms = cub3d_transport::tls_provider().signature_verification_algorithms;
        rustls::crypto::verify_tls13_signature(message, certificate, signature, &algorithms)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        cub3d_transport::tls_provider().signature_verification_algorithms.supported_schemes()
    }
}
