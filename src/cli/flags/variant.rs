//! The flags that choose a variant: `--repeats`, and one for each option that the engine knows.

use clap::{Arg, ArgAction, ArgMatches, Command};
use strum::VariantArray;

use crate::code::{Variant, VariantOption};

const REPEATS: &str = "repeats";

/// The variant that the flags name; `None` if none of them is given.
#[derive(Clone, Copy, Default)]
pub(in crate::cli) struct VariantFlags(pub Option<Variant>);

impl VariantFlags {
    pub(in crate::cli) fn variant(self) -> Variant {
        self.0.unwrap_or_default()
    }
}

/// The flags that name `variant`, each after a space.
pub(in crate::cli) fn variant_flags(variant: Variant) -> String {
    crate::report::options(variant).iter().map(|name| format!(" --{name}")).collect()
}

impl clap::Args for VariantFlags {
    fn augment_args(command: Command) -> Command {
        let switch =
            |name: &'static str, help| Arg::new(name).long(name).action(ArgAction::SetTrue).help(help);
        let options =
            VariantOption::VARIANTS.iter().map(|option| switch(option.name(), option.description()));
        command.arg(switch(REPEATS, "Let a code hold a colour twice, as in classic Mastermind")).args(options)
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl clap::FromArgMatches for VariantFlags {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let options =
            VariantOption::VARIANTS.iter().copied().filter(|option| matches.get_flag(option.name()));
        let variant = Variant::new(matches.get_flag(REPEATS), options);
        Ok(Self((variant != Variant::Distinct).then_some(variant)))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|flags| *self = flags)
    }
}
