//! What a session has counted, over all its levels.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    pub snapshots: u64,
    /// Those that never came, or came after a newer one.
    pub lost_snapshots: u64,
    /// Snapshots after which a predicted position had to change.
    pub corrections: u64,
    /// These three are as the server confirmed them.
    pub shots: u64,
    pub hits: u64,
    pub kills: u64,
}
