//! How a browser proves its key: it signs our nonce, together with the hashes that it dialled.
//!
//! A hostile server could hand its own player our nonce, and us the answer. But that player dialled
//! the hostile server's hash, and we accept none but our own.

use super::Certificates;
use crate::link::{framed, read_message};
use cub3d_protocol::{DisconnectReason, Hash};
use quinn::{RecvStream, SendStream};
use ring::signature::{ECDSA_P256_SHA256_FIXED, UnparsedPublicKey};

const CONTEXT: &[u8] = b"cub3d browser proof 1";
/// A P-256 key's `SubjectPublicKeyInfo` is this, and then its point.
const KEY_HEADER: &[u8; 26] = b"\x30\x59\x30\x13\x06\x07\x2a\x86\x48\xce\x3d\x02\x01\
    \x06\x08\x2a\x86\x48\xce\x3d\x03\x01\x07\x03\x42\x00";
const KEY_BYTES: usize = KEY_HEADER.len() + 65;
const SIGNATURE_BYTES: usize = 64;
const MAX_HASHES: usize = 3;
const MAX_PROOF_BYTES: usize = KEY_BYTES + SIGNATURE_BYTES + MAX_HASHES * 32;

/// Returns the fingerprint of the browser's key.
///
/// Anybody can try each of a meeting point's ports, and see the certificate there. So a relayed
/// browser must also name `server_key`, which only a link or an invitation tells.
pub(crate) async fn demand_proof(
    (send, receive): &mut (SendStream, RecvStream),
    certificates: &Certificates,
    server_key: Hash,
    is_relayed: bool,
) -> Result<Hash, DisconnectReason> {
    let lost = || DisconnectReason::accidental("lost the connection");
    let nonce: [u8; 32] = rand::random();
    send.write_all(&framed(&nonce).expect("a nonce is short")).await.map_err(|_| lost())?;
    let proof = read_message(receive, MAX_PROOF_BYTES).await.ok_or_else(lost)??;
    let (key, dialled) = verify(&proof, &nonce)
        .ok_or_else(|| DisconnectReason::deliberate("the browser did not prove its key"))?;
    let is_ours = |hash: &Hash| certificates.has(*hash) || *hash == server_key;
    if !dialled.iter().all(is_ours) || is_relayed && !dialled.contains(&server_key) {
        return Err(DisconnectReason::deliberate("the link is not this game's; ask for a new one"));
    }
    Ok(key)
}

/// The signer's fingerprint, and the hashes that were signed.
fn verify(proof: &[u8], nonce: &[u8]) -> Option<(Hash, Vec<Hash>)> {
    let (key, rest) = proof.split_at_checked(KEY_BYTES)?;
    let (signature, dialled) = rest.split_at_checked(SIGNATURE_BYTES)?;
    let (hashes @ [_, ..], []) = dialled.as_chunks::<32>() else { return None };
    let signer = UnparsedPublicKey::new(&ECDSA_P256_SHA256_FIXED, key.strip_prefix(KEY_HEADER)?);
    signer.verify(&[CONTEXT, nonce, dialled].concat(), signature).ok()?;
    Some((Hash::of(key), hashes.iter().copied().map(Hash::from).collect()))
}
