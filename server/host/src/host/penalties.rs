//! Routes bans and mutes: whom a command means, and whom each of them holds against.

use super::Host;
use crate::bans::{Ban, Penalty, Target};
use crate::commands::parse_terms;
use crate::connections::Origin;
use crate::outbox::PeerId;
use cub3d_protocol::{DisconnectReason, Hash};

impl Host {
    /// No range holds against an administrator, who might be the only one able to lift it.
    fn penalty_of(&self, penalty: Penalty, key: Hash, origin: Option<Origin>) -> Option<String> {
        let origin = origin.filter(|_| !self.settings.is_admin(key));
        Some(self.bans.against(penalty, key, origin)?.terms(self.bans.date))
    }

    fn check_ban(&self, key: Hash, origin: Option<Origin>) -> Result<(), DisconnectReason> {
        let refusal = |terms| format!("you are banned from this server{terms}");
        let terms = self.penalty_of(Penalty::Ban, key, origin);
        terms.map_or(Ok(()), |terms| Err(DisconnectReason::deliberate(refusal(terms))))
    }

    pub(super) fn check_welcome(&self, key: Hash, origin: Origin) -> Result<(), DisconnectReason> {
        self.check_ban(key, Some(origin))?;
        let allowed = &self.settings.allowed;
        let is_listed = allowed.is_empty() || allowed.contains(&key) || self.settings.is_admin(key);
        (is_listed || origin == Origin::Bot).then_some(()).ok_or_else(|| {
            let refusal = format!("this server is private; ask its host to allow your key, {key}");
            DisconnectReason::deliberate(refusal)
        })
    }

    /// An error is for a peer who is muted.
    pub(super) fn check_voice(&self, peer: PeerId) -> Result<(), String> {
        let terms =
            self.identify(peer).and_then(|it| self.penalty_of(Penalty::Mute, it.0, Some(it.1)));
        terms.map_or(Ok(()), |terms| Err(format!("You are muted{terms}")))
    }

    /// `words` are whom it is for, and then its terms. The longest name that fits is meant.
    pub(super) fn penalise(
        &mut self,
        penalty: Penalty,
        words: &str,
        asker: Option<PeerId>,
    ) -> Result<String, String> {
        let ends = words.match_indices(' ').map(|(end, _)| end).chain([words.len()]);
        for (who, terms) in ends.rev().map(|end| words.split_at(end)) {
            let Some(target) = self.find_target(penalty, who)? else { continue };
            let (length, reason) = parse_terms(terms.trim())?;
            let until = length.map(|length| self.bans.end_after(length));
            let ban = Ban { penalty, target, name: self.name_of(target), reason, until };
            let ban = self.impose(ban, asker)?;
            let whom = match (ban.target, ban.name.as_str()) {
                (Target::Addresses(_), _) => target.to_string(),
                (Target::Key(_), "") => format!("the key {target}"),
                (Target::Key(_), name) if asker.is_some() => name.to_owned(),
                (Target::Key(_), name) => format!("{name} {target}"),
            };
            return Ok(format!("{} {whom}{}", penalty.participle(), ban.terms(self.bans.date)));
        }
        Err(format!("there is no player \"{words}\", nor is that a key, an address or a range"))
    }

    /// It takes hold at once. Absent parties go too, if it is their key that is banned.
    pub(super) fn impose(&mut self, ban: Ban, asker: Option<PeerId>) -> Result<Ban, String> {
        let had_a_voice: Vec<_> =
            self.connections.people().filter(|peer| self.check_voice(*peer).is_ok()).collect();
        let ban = self.bans.impose(ban, asker)?;
        for (peer, key) in self.worlds.parties().map(|it| (it.0, it.1.key())).collect::<Vec<_>>() {
            if let Err(reason) = self.check_ban(key, self.connections.origin(peer)) {
                self.disconnect(peer, reason);
                self.disband(peer);
            }
        }
        for peer in had_a_voice {
            self.check_voice(peer).unwrap_or_else(|why| self.outbox.notify(peer, &why));
        }
        Ok(ban)
    }

    pub(super) fn lift(
        &mut self,
        penalty: Penalty,
        who: &str,
        asker: Option<PeerId>,
    ) -> Result<String, String> {
        let (verb, participle) = (penalty.verb(), penalty.participle());
        let by_key = |key: Hash| self.bans.find(penalty, &key.to_string()).ok().flatten();
        let present = self.key_of(who).and_then(by_key);
        let ban = present.map_or_else(|| self.bans.find(penalty, who), |ban| Ok(Some(ban)))?;
        let unknown =
            format!("\"{who}\" is not {participle}; \"un{verb}\" alone lists the {verb}s");
        self.bans.lift(ban.ok_or(unknown)?, asker);
        Ok(format!("un{participle} {who}"))
    }

    fn find_target(&self, penalty: Penalty, who: &str) -> Result<Option<Target>, String> {
        match who.parse().ok().or(self.key_of(who).map(Target::Key)) {
            Some(target) => Ok(Some(target)),
            None => Ok(self.bans.find(penalty, who)?.map(|ban| ban.target)),
        }
    }

    fn key_of(&self, who: &str) -> Option<Hash> {
        Some(self.worlds.party_of(self.roster.find(who)?)?.1.key())
    }

    fn name_of(&self, target: Target) -> String {
        let theirs = self.worlds.parties().filter(|(_, party)| Target::Key(party.key()) == target);
        let player = theirs.flat_map(|(_, party)| party.players()).next();
        player.map(|it| self.roster.profile(it).name.clone()).unwrap_or_default()
    }
}
