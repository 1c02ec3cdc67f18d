//! The things in a game that refer to others, or are referred to.

use std::fmt;

use hapi_vfs::{GamePath, Profile};

use crate::folders::{FEATURES, MAPS, TEXTURES, data_path};
use crate::words::excerpt;
use crate::{Kind, Name};

/// What sort of thing a [`Subject`] is. It displays as a noun.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Category {
    /// The executable, which has some names built in.
    Game,
    /// A section of `sidedata.tdf`.
    Side,
    /// A unit.
    Unit,
    /// A weapon.
    Weapon,
    /// A feature.
    Feature,
    /// A map.
    Map,
    /// A section of `moveinfo.tdf`.
    MovementClass,
    /// A section of `sound.tdf`.
    SoundCategory,
    /// One entry of a `.gaf` under `anims`.
    Art,
    /// One entry of any `.gaf` under `textures`.
    Texture,
    /// A whole `.gaf` under `anims`.
    Sprites,
    /// A `.3do`.
    Model,
    /// A `.cob`.
    Script,
    /// A `.tnt`.
    Terrain,
    /// A `.wav`.
    Sound,
    /// A unit's `.pcx`.
    Picture,
    /// A `.gui`.
    Page,
    /// A `.fnt`.
    Font,
    /// A `.tdf` under `gamedata`.
    Table,
    /// The computer player's settings for a map.
    AiProfile,
}

impl Category {
    /// The folder that its files are in.
    pub(crate) fn folder(self, profile: &Profile) -> &str {
        use Category::*;
        let folders = &profile.folders;
        match self {
            Game | Side | MovementClass | SoundCategory | Table => &folders.gamedata,
            Unit => &folders.units,
            Weapon => &folders.weapons,
            Feature => FEATURES,
            Map | Terrain => MAPS,
            Art | Sprites => "anims",
            Texture => TEXTURES,
            Model => "objects3d",
            Script => "scripts",
            Sound => "sounds",
            Picture => &folders.unitpics,
            Page => &folders.guis,
            Font => "fonts",
            AiProfile => "ai",
        }
    }

    /// The extension of its file, if it is a whole file.
    fn extension(self) -> Option<&'static str> {
        use Category::*;
        Some(match self {
            Sprites => "gaf",
            Model => "3do",
            Script => "cob",
            Terrain => "tnt",
            Sound => "wav",
            Picture => "pcx",
            Page => "gui",
            Font => "fnt",
            Table => "tdf",
            AiProfile => "txt",
            _ => return None,
        })
    }

    /// The kind of definition that it is, if it is one.
    pub fn kind(self) -> Option<Kind> {
        Kind::ALL.into_iter().find(|&kind| Category::from(kind) == self)
    }
}

impl From<Kind> for Category {
    fn from(kind: Kind) -> Category {
        match kind {
            Kind::Features => Category::Feature,
            Kind::Weapons => Category::Weapon,
            Kind::Units => Category::Unit,
            Kind::Maps => Category::Map,
        }
    }
}

impl fmt::Display for Category {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        use Category::*;
        f.pad(match self {
            Game => "game",
            Side => "side",
            Unit => "unit",
            Weapon => "weapon",
            Feature => "feature",
            Map => "map",
            MovementClass => "movement class",
            SoundCategory => "sound category",
            Art => "art",
            Texture => "texture",
            Sprites => "sprites",
            Model => "model",
            Script => "script",
            Terrain => "terrain",
            Sound => "sound",
            Picture => "picture",
            Page => "page",
            Font => "font",
            Table => "table",
            AiProfile => "AI profile",
        })
    }
}

/// One thing that a name can lead to, whether or not the game has it.
///
/// It displays as its name, its path, or for art as `anims/fx.gaf#explode2`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Subject {
    /// What sort of thing it is.
    pub category: Category,
    /// Its name, unless it is a whole file.
    pub name: Option<Name>,
    /// The path that the game makes for it, if it is a file or art. The language's copy comes first.
    pub path: Option<GamePath>,
}

impl Subject {
    pub(crate) const GAME: Subject = Subject { category: Category::Game, name: None, path: None };

    /// What `name` stands for where the game expects something of `category`.
    pub fn new(category: Category, name: &str, profile: &Profile) -> Subject {
        let path = category
            .extension()
            .map(|extension| data_path(category.folder(profile), name, extension));
        Subject { category, name: path.is_none().then(|| Name(name.to_owned())), path }
    }

    /// The entry `entry` of the file of sprites named `file`.
    pub fn art(file: &str, entry: &str, profile: &Profile) -> Subject {
        let path = Subject::new(Category::Sprites, file, profile).path;
        Subject { category: Category::Art, name: Some(Name(entry.to_owned())), path }
    }

    /// The picture on the button that a download entry gives `unit`.
    pub(crate) fn button_picture(unit: &Name, profile: &Profile) -> Subject {
        Subject::art(&format!("{unit}_gadget"), unit.as_str(), profile)
    }

    /// For art, the whole file that it is in. Anything else stays as it is.
    pub fn whole(self) -> Subject {
        match self.category {
            Category::Art => Subject { category: Category::Sprites, name: None, ..self },
            _ => self,
        }
    }

    /// The name that leads to its file.
    pub(crate) fn file_stem(&self) -> Option<&str> {
        let (_, name) = self.path.as_ref()?.as_str().split_once('/')?;
        Some(name.rsplit_once('.')?.0)
    }

    /// This subject in a file named `stem`, under a profile that may have other folders.
    pub(crate) fn moved(&self, stem: &str, profile: &Profile) -> Subject {
        let in_place = |old: &GamePath| {
            let extension = old.extension().unwrap_or_default();
            GamePath::new(format!("{}/{stem}.{extension}", self.category.folder(profile)))
        };
        Subject { path: self.path.as_ref().map(in_place), ..self.clone() }
    }

    pub(crate) fn defined(kind: Kind, name: &str) -> Subject {
        Subject { category: kind.into(), name: Some(Name(name.to_owned())), path: None }
    }

    /// Its name, or nothing for a whole file.
    pub fn name(&self) -> &str {
        self.name.as_ref().map_or("", Name::as_str)
    }
}

impl fmt::Display for Subject {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.path, &self.name) {
            (Some(path), Some(entry)) => write!(f, "{path}#{}", excerpt(entry.as_str())),
            (Some(path), None) => path.fmt(f),
            (None, Some(name)) => f.pad(&excerpt(name.as_str())),
            (None, None) => f.pad("the game"),
        }
    }
}
