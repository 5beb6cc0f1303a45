//! Routes the console's commands, and their outcomes back to whoever gave them.

use super::Host;
use crate::commands::{
    self, Answer, Asker, ConsoleCommand, MAX_COMMAND_CHARS, ReloadRequest, Ticket,
};
use crate::maps::MapName;
use crate::rotation::Change;
use crate::settings::Settings;
use cub3d_protocol::{DisconnectReason, PlayerId, ServerMessage, plain_text};

impl Host {
    /// Carries out one line from the console. Either answer is plain text for a person, and may
    /// say only that something has begun.
    pub fn command(&mut self, line: &str) -> Result<String, String> {
        let (Answer::Done(reply) | Answer::Begun(reply)) = self.obey(line, Asker::Nobody)?;
        Ok(reply)
    }

    /// As `command`, for a console that waits. With none, the outcome comes by `poll_outcome`.
    pub fn order(&mut self, line: &str, ticket: Ticket) -> Option<Result<String, String>> {
        match self.obey(line, Asker::Console(ticket)) {
            Ok(Answer::Begun(_)) => None,
            Ok(Answer::Done(reply)) => Some(Ok(reply)),
            Err(cause) => Some(Err(cause)),
        }
    }

    pub fn poll_outcome(&mut self) -> Option<(Ticket, Result<String, String>)> {
        self.outcomes.pop_front()
    }

    pub(super) fn obey(&mut self, line: &str, asker: Asker) -> Result<Answer, String> {
        let line = plain_text(line.trim_start_matches('\u{FEFF}'), MAX_COMMAND_CHARS);
        let command = commands::parse(&line)?;
        // The command may put out whoever gave it.
        let admin = asker.peer().and_then(|peer| self.players(peer).next());
        let player = admin.map(|admin| self.roster.profile(admin).name.clone());
        let key = asker.peer().and_then(|peer| self.connections.key(peer));
        let is_logged = !command.only_looks() || key.is_some();
        let answer = self.carry_out(command, asker);
        if is_logged {
            let (key, error) = (key.map(tracing::field::display), answer.as_ref().err());
            let who = if player.is_some() { "an administrator" } else { "the console" };
            tracing::info!(player, key, line, error, "{who} gave a command");
        }
        self.announce_arrivals();
        answer
    }

    fn carry_out(&mut self, command: ConsoleCommand, asker: Asker) -> Result<Answer, String> {
        let is_in_chat = asker.peer().is_some();
        Ok(Answer::Done(match command {
            ConsoleCommand::Nothing => String::new(),
            ConsoleCommand::Help => commands::help(),
            ConsoleCommand::Status if is_in_chat => format!("{:#}", self.status()),
            ConsoleCommand::Status => self.status().to_string(),
            ConsoleCommand::StatusOf(who) => {
                let (player, all) = (self.find_player(who)?, self.status().players);
                all.iter().filter(|it| it.id == player).map(ToString::to_string).collect()
            }
            ConsoleCommand::List(penalty) => self.bans.list(penalty, is_in_chat),
            ConsoleCommand::Lift(penalty, who) => self.lift(penalty, who, asker.peer())?,
            ConsoleCommand::Impose(penalty, words) => {
                self.penalise(penalty, words, asker.peer())?
            }
            ConsoleCommand::Restart => return self.start_round(None, Change::Nothing, asker),
            ConsoleCommand::Map(name) => {
                return self.start_round(Some(MapName::Typed(name.into())), Change::Map, asker);
            }
            ConsoleCommand::Save => return self.save_for(asker),
            ConsoleCommand::NextMap => return self.skip_to_next_map(asker),
            ConsoleCommand::Mode(ruleset) => return self.change_mode(ruleset, asker),
            ConsoleCommand::Bots(count) => {
                self.settings.bots = count;
                self.tend_bots();
                format!("playing with {} bots", self.bots_wanted())
            }
            ConsoleCommand::Say(text) => {
                self.say(None, text);
                String::new()
            }
            ConsoleCommand::Kick(who) => {
                let player = self.find_player(who)?;
                let reply = format!("kicked {}", self.roster.profile(player).name);
                self.expel(
                    |party| party.has(player),
                    DisconnectReason::deliberate("kicked by an administrator"),
                );
                reply
            }
            ConsoleCommand::Reload if !self.settings.has_config_file => {
                return Err(
                    "there is no config file: the server was started without --config".into()
                );
            }
            ConsoleCommand::Reload => {
                self.reloads.push_back(ReloadRequest(asker));
                return Ok(Answer::Begun("reading the config file".into()));
            }
        }))
    }

    pub(super) fn find_player(&self, who: &str) -> Result<PlayerId, String> {
        let unknown = || format!("there is no player \"{who}\"; \"status\" lists them");
        self.roster.find(who).ok_or_else(unknown)
    }

    pub fn poll_reload(&mut self) -> Option<ReloadRequest> {
        self.reloads.pop_front()
    }

    /// `read` has the settings that the file now gives, and what to tell the asker of them.
    pub fn reloaded(
        &mut self,
        ReloadRequest(asker): ReloadRequest,
        read: Result<(Settings, String), String>,
    ) {
        let outcome = read.map(|(settings, report)| {
            self.reconfigure(settings);
            report
        });
        match (asker, outcome) {
            (Asker::Console(ticket), outcome) => self.outcomes.push_back((ticket, outcome)),
            (Asker::Chat(peer), Ok(report)) => self.reply(peer, &report),
            // The cause has the host's paths.
            (Asker::Chat(peer), Err(_)) => {
                self.reply(peer, "nothing was changed; the log says why")
            }
            _ => {}
        }
    }

    /// Nobody is put out, and the round in progress keeps its rules unless no person is in it.
    fn reconfigure(&mut self, new: Settings) {
        let old = std::mem::replace(&mut self.configured, new.clone());
        self.rotation.reconfigure(&old, &new, &self.worlds.first_map().map.source);
        let Settings { bots, seed, .. } = self.settings;
        let bots = if new.bots == old.bots { bots } else { new.bots };
        let rules = self.settings.rules();
        self.settings = Settings { bots, seed, ..new }.with_rules(rules);
        self.outbox.broadcast(&ServerMessage::Agenda(self.agenda()));
        if self.status().people() > 0 {
            return;
        }
        if self.rotation.rules().builds_as(rules) {
            self.settings = self.settings.clone().with_rules(self.rotation.rules());
        } else {
            let map = self.map_for(&self.rotation.ruleset(), Asker::Nobody);
            _ = self.start_round(map, Change::Nothing, Asker::Nobody);
            self.announce_arrivals();
        }
    }
}
