//! A game of real shape: the demo's base game, with add-ons in which every reference resolves.

use std::collections::BTreeSet;
use std::fs;
use std::io::Cursor;
use std::ops::Range;
use std::path::Path;

use anyhow::{Context, Result};
use hapi_archive::{WriteOptions, Writer};
use hapi_formats::tdf::Document;
use hapi_formats::tnt::Layout;

use super::stock::Stock;
use crate::fixtures::art::skin::Skin;
use crate::fixtures::art::{Picture, shapes, stage};
use crate::fixtures::menus::{self, BUTTONS_A_PAGE};
use crate::fixtures::tdf::{field, fields, file, section};
use crate::fixtures::units::COPYRIGHT;
use crate::fixtures::{File, base, binary, demo, features, maps};

/// The units of the full game, which is nearly as many as the game has room for.
pub const FULL_SIZE: usize = 500;
const UNITS_A_MAP: usize = 5;
const UNITS_AN_ARCHIVE: usize = 50;
const MAPS_AN_ARCHIVE: usize = 10;
/// A family is a builder and the units that it builds.
const FAMILY: usize = 10;
/// Units share weapons and weapons share sounds, since the game has room for only 255 of each.
const UNITS_A_WEAPON: usize = 2;

/// Fills the folder `target` with a game of `units` units, and a fifth as many maps.
pub fn write(target: &Path, stock: &Stock, units: usize) -> Result<()> {
    for (name, bytes) in demo::base_game()? {
        fs::write(target.join(name), bytes)?;
    }
    let save = |name: String, files: Vec<File>| -> Result<()> {
        let mut writer = Writer::new();
        files.into_iter().try_for_each(|(path, bytes)| writer.add_bytes(path, bytes))?;
        writer.save(
            target.join(name),
            &WriteOptions { share: false, ..Default::default() },
            &(),
        )?;
        Ok(())
    };
    let button = stage::portrait(&shapes::tank(Skin::Blue), 64);
    for (index, numbers) in batches(units - base::UNITS.len(), UNITS_AN_ARCHIVE).enumerate() {
        save(format!("units{index}.ufo"), unit_pack(stock, numbers, &button)?)?;
    }
    // The base game has one map of its own.
    for (index, numbers) in batches(units / UNITS_A_MAP - 1, MAPS_AN_ARCHIVE).enumerate() {
        save(format!("maps{index}.ufo"), numbers.flat_map(|number| map(stock, number)).collect())?;
    }
    save("scenery.ufo".into(), scenery(stock, units)?)
}

/// The name of the map whose terrain is the stock's `number`th.
pub fn map_name(number: usize) -> String {
    format!("Map{number:03}")
}

fn unit_name(number: usize) -> String {
    format!("ARMU{number:03}")
}

fn batches(count: usize, len: usize) -> impl Iterator<Item = Range<usize>> {
    (0..count).step_by(len).map(move |start| start..count.min(start + len))
}

/// Units with all that they need. As in a large mod, their weapons share a file, as do their wrecks.
fn unit_pack(stock: &Stock, numbers: Range<usize>, button: &Picture) -> Result<Vec<File>> {
    let (mut files, mut weapons, mut wrecks) = (Vec::new(), Vec::new(), Vec::new());
    for number in numbers.clone() {
        let name = unit_name(number);
        let mut add = |path: String, bytes: &[u8]| files.push((path, bytes.to_vec()));
        for (index, part) in ["", "_dead", "_heap"].into_iter().enumerate() {
            add(format!("objects3d/{name}{part}.3do"), stock.models.nth(3 * number + index));
        }
        add(format!("scripts/{name}.cob"), stock.scripts.nth(number));
        add(format!("unitpics/{name}.pcx"), stock.pictures.nth(number));
        let gadget = binary::gaf(&[(name.clone(), vec![button.clone()])]);
        add(format!("anims/{name}_gadget.gaf"), &gadget);
        if number % UNITS_A_WEAPON == 0 {
            let weapon_number = number / UNITS_A_WEAPON;
            add(format!("sounds/fire{weapon_number}.wav"), stock.sounds.nth(weapon_number));
            add(format!("objects3d/shell{weapon_number}.3do"), stock.models.nth(weapon_number));
            weapons.push(weapon(weapon_number));
        }
        wrecks.push(remains(&name));
        files.push(unit(stock, number)?);
        files.extend(menu_files(number, numbers.end));
    }
    files.push(file(format!("weapons/pack{}.tdf", numbers.start), weapons));
    files.push(file(format!("features/corpses/pack{}.tdf", numbers.start), wrecks));
    Ok(files)
}

/// A stock unit's fields, with its name and references replaced by ours.
fn unit(stock: &Stock, number: usize) -> Result<File> {
    let (name, gun) = (unit_name(number), format!("GUN{}", number / UNITS_A_WEAPON));
    let is_builder = u8::from(number.is_multiple_of(FAMILY));
    let ours = fields(&format!(
        "UnitName={name} Objectname={name} Corpse={name}_dead Version=3.0 Side=ARM Commander=0 \
         Builder={is_builder} MovementClass=GROUND2 SoundCategory=DEMO_UNIT Weapon1={gun} \
         Weapon2=DEMO_LASER Weapon3=DEMO_CANNON ExplodeAs={gun} SelfDestructAs={gun}"
    )) + &field("Copyright", COPYRIGHT);

    let document = Document::parse(stock.units.nth(number))?;
    let theirs = document.root().section("UNITINFO").context("a stock unit has no section")?;
    let keys = ours.lines().filter_map(|line| line.split('=').next());
    let mut seen: BTreeSet<String> = keys.map(str::to_ascii_lowercase).collect();
    let theirs = theirs.fields().filter(|other| seen.insert(other.key().to_ascii_lowercase()));
    let theirs = theirs.map(|other| field(other.key(), other.value())).collect();
    Ok(file(format!("units/{name}.fbi"), [section("UNITINFO", [ours, theirs])]))
}

fn weapon(number: usize) -> String {
    // The base game's weapons have the lowest IDs.
    let id = number + 4;
    let items = fields(&format!(
        "ID={id} name=Gun rendertype=1 lineofsight=1 turret=1 range={} reloadtime=1.5 \
         weaponvelocity=400 areaofeffect=32 model=shell{number} soundstart=fire{number} \
         soundhit=boom explosiongaf=fx explosionart=explode3 waterexplosiongaf=fx \
         waterexplosionart=h2oboom2 lavaexplosiongaf=fx lavaexplosionart=lavasplash",
        200 + number
    ));
    section(format_args!("GUN{number}"), [items, section("DAMAGE", [field("default", id)])])
}

fn remains(unit: &str) -> String {
    let feature = |part: &str, more: &str| {
        let items = fields(&format!(
            "world=allworlds description=Wreckage category=corpses object={unit}_{part} \
             footprintx=2 footprintz=2 height=20 blocking=1 metal=120 damage=400 reclaimable=1 {more}"
        ));
        section(format_args!("{unit}_{part}"), [items])
    };
    feature("dead", &format!("featuredead={unit}_heap")) + &feature("heap", "")
}

/// A builder has a page for the first of its family. The rest, and the next builder, come as
/// downloads. `end` is the first number that the archive does not hold.
fn menu_files(number: usize, end: usize) -> Vec<File> {
    let (name, rank) = (unit_name(number), number % FAMILY);
    if rank > BUTTONS_A_PAGE {
        return vec![menus::download(&name, &unit_name(number - rank), 2, rank - BUTTONS_A_PAGE)];
    } else if rank > 0 {
        return Vec::new();
    }
    let built: Vec<String> = (number + 1..end).take(BUTTONS_A_PAGE).map(unit_name).collect();
    let built: Vec<&str> = built.iter().map(String::as_str).collect();
    let builder = number.checked_sub(FAMILY).map_or("ARMCOM".into(), unit_name);
    vec![menus::page(&format!("{name}1"), "ARM", &built), menus::download(&name, &builder, 2, 0)]
}

fn map(stock: &Stock, number: usize) -> [File; 2] {
    let name = map_name(number);
    let starts: Vec<[usize; 2]> = (0..10).map(|player| [8 + 4 * player, 12 + 3 * player]).collect();
    let terrain = (format!("maps/{name}.tnt"), stock.terrains.nth(number).to_vec());
    [maps::settings(&name, "A map for the benchmark", &starts), terrain]
}

/// The textures, the features that the maps name, and `spares` more that no map uses.
fn scenery(stock: &Stock, spares: usize) -> Result<Vec<File>> {
    let mut names: BTreeSet<String> = (0..spares).map(|number| format!("spare{number}")).collect();
    for terrain in stock.terrains.files() {
        let layout = Layout::read(Cursor::new(terrain))?;
        names.extend(layout.feature_names().iter().map(|name| name.to_ascii_lowercase()));
    }
    for (_, text) in base::files().iter().chain(&features::files()) {
        for defined in Document::parse_partly(text).root().sections() {
            names.remove(&defined.name().to_ascii_lowercase());
        }
    }
    let tree = fields(
        "world=green description=Tree category=trees footprintx=1 footprintz=1 height=40 \
         filename=trees seqname=Pine seqnameshad=PineShadow shadtrans=1 blocking=1 energy=250",
    );
    let trees =
        file("features/green/stock.tdf", names.iter().map(|name| section(name, [tree.clone()])));
    let textures = stock.textures.files().iter().enumerate();
    let textures = textures.map(|(index, gaf)| (format!("textures/stock{index}.gaf"), gaf.clone()));
    Ok(textures.chain([trees]).collect())
}

#[cfg(test)]
mod tests {
    use hapi_defs::{Check, Code};
    use hapi_vfs::Vfs;

    use super::*;

    /// This holds the demo's base game to every rule too, since the game is built on it.
    #[test]
    fn the_game_loads_whole_with_only_the_findings_of_a_retail_install() -> Result<()> {
        let folder = tempfile::tempdir()?;
        write(folder.path(), &Stock::gather([].iter())?, 65)?;
        let check = Check::run(&Vfs::mount(folder.path())?, &())?;
        let loaded = check.loaded.context("nothing was loaded")?;
        assert_eq!((loaded.units, loaded.maps), (65, 13));
        for finding in check.findings {
            let is_retail =
                matches!(finding.code, Code::ArchivePastSlotTen | Code::FeatureDuplicate);
            assert!(is_retail, "{}: {}", finding.path, finding.message);
        }
        Ok(())
    }
}
