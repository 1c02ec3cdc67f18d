//! Opening what `pack` and `repack` take, and noting what they leave out of folders.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use hapi_archive::{
    Archive, Extension, Filter, Folder, FolderItem, GamePath, Limits, OpenOptions, Tree,
};
use same_file::Handle;

use super::pack_options::PackOptions;

pub enum Input {
    Archive(Archive),
    Folder(Folder),
}

/// What the folders hold that the archive does not.
#[derive(Default, serde::Serialize)]
pub struct LeftOut {
    pub hidden: Vec<GamePath>,
    pub excluded: Vec<GamePath>,
    pub target: Vec<GamePath>,
    /// Archives that are inputs in their own right.
    pub inputs: Vec<GamePath>,
    /// Links that lead outside. Any of them fails the command.
    #[serde(skip)]
    pub links: Vec<hapi_archive::Error>,
}

pub fn open_inputs(
    paths: &[PathBuf],
    target: Option<&Path>,
    options: &PackOptions,
    filter: &Filter,
    limits: Limits,
) -> Result<(Vec<Input>, LeftOut)> {
    let existing_target = target.and_then(|path| fs::canonicalize(path).ok());
    let redirection = target.is_none().then(Handle::stdout).transpose()?;
    let is_target = |item: &FolderItem| match (&existing_target, &redirection) {
        (Some(path), _) => item.is_at(path),
        (_, Some(stdout)) if Extension::of(item.path()).is_some() && item.host_path().is_file() => {
            Handle::from_path(item.host_path()).is_ok_and(|file| file == *stdout)
        }
        _ => false,
    };

    let archives: Vec<PathBuf> = paths
        .iter()
        .filter(|path| path.is_file())
        .filter_map(|path| fs::canonicalize(path).ok())
        .collect();

    let mut left_out = LeftOut::default();
    let mut keep = |root: &Path, item: &FolderItem| {
        let list = match item {
            _ if is_target(item) => &mut left_out.target,
            _ if archives.iter().any(|archive| item.is_at(archive)) => &mut left_out.inputs,
            _ if !filter.matches(item.path()) => &mut left_out.excluded,
            _ if item.is_hidden() && !options.hidden => &mut left_out.hidden,
            _ if options.follow_links => return true,
            _ => return item.ensure_inside(root).map_err(|link| left_out.links.push(link)).is_ok(),
        };
        list.push(item.path().clone());
        false
    };
    let open = |path: &PathBuf| match path.is_dir() {
        true => Folder::scan(path, limits, |item| keep(path, item)).map(Input::Folder),
        // Not mapped, since Windows would not let the target replace a mapped input.
        false => OpenOptions { limits, ..OpenOptions::default() }.open(path).map(Input::Archive),
    };
    Ok((paths.iter().map(open).collect::<Result<_, _>>()?, left_out))
}

impl Input {
    pub fn tree(&self) -> &Tree {
        match self {
            Input::Archive(archive) => archive.tree(),
            Input::Folder(folder) => folder.tree(),
        }
    }

    pub fn archive(&self) -> Option<&Archive> {
        if let Input::Archive(archive) = self { Some(archive) } else { None }
    }

    pub fn problems(&self) -> &[hapi_archive::Error] {
        if let Input::Folder(folder) = self { folder.problems() } else { &[] }
    }
}
