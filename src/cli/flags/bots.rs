//! The flags that choose breakers, bots among them.

use std::path::Path;
use std::time::Duration;

use itertools::Itertools;

use super::earlier::{added, kept};
use crate::Result;
use crate::bot::Bots;
use crate::cli::progress::notice;
use crate::cli::values;
use crate::names::unknown;
use crate::plan::{Plan, Player, WITHOUT_LIST};
use crate::store::read_breaker;
use crate::text::printable;

const DEFAULT_BREAKERS: [&str; 6] =
    ["random:allowed", "random:any", "minimax:allowed", "minimax:any", "entropy:allowed", "entropy:any"];

#[derive(clap::Args)]
pub(in crate::cli) struct BotFlags {
    /// Names from `mmlab strategies`, or of bots [default: random, minimax and entropy in both pools, and the bots]
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    breakers: Vec<String>,
    /// Make a program the breaker NAME, or name a program, or a folder of them; may be given several times
    #[arg(long, visible_alias = "bots", value_name = "NAME=COMMAND|PATH")]
    bot: Vec<String>,
    /// The time that a bot has for one guess [default: 10]
    #[arg(long, value_name = "SECONDS", value_parser = values::seconds, allow_negative_numbers = true)]
    move_timeout: Option<Duration>,
}

impl BotFlags {
    /// The breakers in the order of rows, and the bots' commands. Starts no bot yet.
    pub(in crate::cli) fn players(
        &self,
        earlier: Option<&Plan>,
        needs_no_list: bool,
    ) -> Result<(Vec<Player>, Bots)> {
        let earlier = earlier.and_then(Plan::players);
        let earlier_breakers = earlier.map(|(breakers, _)| breakers);
        let earlier_bots = Vec::from_iter(earlier_breakers.into_iter().flatten().filter(|it| it.is_bot()));
        let earlier_timeout = earlier.filter(|_| !earlier_bots.is_empty()).map(|(_, bots)| bots.move_timeout);
        let [was, is] =
            [earlier_timeout, self.move_timeout].map(|time| time.as_ref().map(Duration::as_secs_f64));
        kept("--move-timeout", was, is)?;
        let bots = read_bots(
            &self.bot,
            earlier_timeout.or(self.move_timeout).unwrap_or(Bots::DEFAULT_MOVE_TIMEOUT),
        )?;
        let mut names: Vec<&str> = self.breakers.iter().map(String::as_str).collect();
        if names.is_empty() {
            match earlier {
                None if !needs_no_list => names.extend(DEFAULT_BREAKERS),
                // A bot may play where the built-in breakers take hours.
                None if bots.commands.is_empty() => names.extend(WITHOUT_LIST),
                _ => {}
            }
            names.extend(bots.commands.iter().map(|bot| bot.name()));
        }
        // Nobody lists a whole class by name, so the programs of a folder always play.
        let named_one_by_one =
            |name: &str| self.bot.iter().any(|value| value.starts_with(&format!("{name}=")));
        names.extend(bots.commands.iter().map(|bot| bot.name()).filter(|name| !named_one_by_one(name)));
        // The bots of the earlier run play on, by the commands that are given for them.
        names.retain(|name| !earlier_bots.iter().any(|bot| bot.name.eq_ignore_ascii_case(name.trim())));
        names.extend(earlier_bots.iter().filter_map(|bot| bots.find(&bot.name)).map(|bot| bot.name()));
        let breakers: Result<Vec<Player>> = names.into_iter().map(|name| player(name, &bots)).collect();
        let breakers = added(earlier_breakers, &breakers.map_err(|error| error.about("--breakers"))?, &[]);
        for bot in bots.commands.iter().filter(|bot| !breakers.contains(&Player::bot(bot.name()))) {
            notice(&format!("the bot `{}` does not play, since --breakers does not name it", bot.name()));
        }
        Ok((breakers, bots))
    }

    /// Whether only bots were asked for.
    pub(in crate::cli) fn names_only_bots(&self) -> bool {
        self.breakers.is_empty() && !self.bot.is_empty()
    }
}

/// Reads the values of every `--bot`.
pub(in crate::cli) fn read_bots(values: &[String], move_timeout: Duration) -> Result<Bots> {
    let mut bots = Bots { commands: Vec::new(), move_timeout };
    let mut add = |value: &String| {
        if !Path::new(value).is_dir() {
            let is_program = !value.contains('=') && bots.add_file(Path::new(value))?;
            return if is_program { Ok(()) } else { bots.add(value.parse()?) };
        }
        let passed_over = bots.add_folder(Path::new(value))?;
        if !passed_over.is_empty() {
            let paths = passed_over.iter().map(|path| printable(&path.to_string_lossy())).join(", ");
            notice(&format!(
                "note: not entered, as no program that runs as it is, or as a folder of several with none called bot or main: {paths}"
            ));
        }
        Ok(())
    };
    values.iter().try_for_each(&mut add).map_err(|error| error.about("--bot"))?;
    Ok(bots)
}

fn player(name: &str, bots: &Bots) -> Result<Player> {
    if let Some(bot) = bots.find(name) {
        return Ok(Player::bot(bot.name()));
    }
    read_breaker(name).map(Player::from).map_err(|error| {
        let near = bots.commands.iter().find(|bot| strsim::osa_distance(bot.name(), name) == 1);
        near.map_or(error, |bot| unknown("breaker", name, &[bot.name()]))
    })
}
