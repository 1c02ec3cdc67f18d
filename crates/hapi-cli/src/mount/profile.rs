use std::fs;
use std::path::Path;

use anyhow::{Result, ensure};
use hapi_context::decode_settings;
use hapi_vfs::Profile;

const MAX_LEN: u64 = 1 << 20;

#[derive(Clone, Debug, clap::Args)]
pub struct ProfileOption {
    /// The build of the game: 3.1c, 3.9.02, prota, prota-4.5, escalation, mayhem, mayhem-10.9.2, zero or a TOML file [default: detected]
    #[arg(long, global = true, value_name = "NAME|FILE", value_parser = parse_profile)]
    profile: Option<Profile>,
}

impl ProfileOption {
    pub fn chosen(&self) -> Option<Profile> {
        self.profile.clone()
    }
}

fn parse_profile(name: &str) -> Result<Profile> {
    if let Some(profile) = Profile::named(name) {
        return Ok(profile);
    }
    let (path, names) = (Path::new(name), Profile::built_in().map(|profile| profile.name));
    ensure!(path.is_file() || !path.exists(), "not a regular file");
    ensure!(
        path.is_file(),
        "there is no such file, and the profiles are {}",
        names.collect::<Vec<_>>().join(", ")
    );
    ensure!(path.metadata()?.len() <= MAX_LEN, "a profile is a TOML file of at most 1 MiB");
    let bytes = fs::read(path)?;
    let text = decode_settings(&bytes)?;
    Ok(Profile::from_toml(&path.file_stem().unwrap_or_default().to_string_lossy(), &text)?)
}
