//! The datagrams that share a port with QUIC: a kind, a ticket, and perhaps a packet.
//!
//! QUIC's first byte is never under 64, since `tuning` keeps its fixed bit set.

/// Random. It names one tunnel, and only the tunnel's two ends are told it.
pub(super) type Ticket = u64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    ToRelay = 1,
    FromRelay = 2,
    Punch = 3,
    PunchAck = 4,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Frame<'a> {
    pub kind: Kind,
    pub ticket: Ticket,
    pub packet: &'a [u8],
}

impl Frame<'_> {
    pub fn decode(bytes: &[u8]) -> Option<Frame<'_>> {
        let (first, rest) = bytes.split_first()?;
        let kinds = [Kind::ToRelay, Kind::FromRelay, Kind::Punch, Kind::PunchAck];
        let kind = kinds.into_iter().find(|kind| *kind as u8 == *first)?;
        let (ticket, packet) = rest.split_first_chunk()?;
        Some(Frame { kind, ticket: Ticket::from_be_bytes(*ticket), packet })
    }

    pub fn length(self) -> usize {
        1 + size_of::<Ticket>() + self.packet.len()
    }

    pub fn encode(self) -> Vec<u8> {
        [&[self.kind as u8][..], &self.ticket.to_be_bytes(), self.packet].concat()
    }
}
