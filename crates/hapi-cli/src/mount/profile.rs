use anyhow::{Result, anyhow};
use hapi_vfs::Profile;

#[derive(Clone, Debug, clap::Args)]
pub struct ProfileOption {
    /// The build of the game: 3.1c, 3.9.02, prota, escalation, mayhem or zero [default: detected]
    #[arg(long, global = true, value_name = "NAME", value_parser = parse_profile)]
    profile: Option<Profile>,
}

impl ProfileOption {
    pub fn chosen(&self) -> Option<Profile> {
        self.profile.clone()
    }
}

fn parse_profile(name: &str) -> Result<Profile> {
    let names = || Profile::built_in().map(|profile| profile.name).collect::<Vec<_>>().join(", ");
    Profile::named(name).ok_or_else(|| anyhow!("the profiles are {}", names()))
}
