//! A state, from whichever kind of file holds it: a recording, a save, a world or a structure.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use retick_codec::nbt::Encoding;
use retick_codec::recording::{Reader, is_recording};
use retick_codec::save;
use retick_codec::structure::Structure;
use retick_codec::world::Area;
use retick_content::Pack;
use retick_sim::Start;
use retick_store::{BlockPos, Dimension, Snapshot};

use crate::game;
use crate::output::warn;

/// Enough of a file to recognise a recording by.
const SIGNATURE_BYTES: u64 = 64;

/// What a source holds.
pub struct Loaded {
    pub snapshot: Snapshot,
    origin: Origin,
}

enum Origin {
    Recording(Reader),
    /// One of our saves, with its seed.
    Save(u64),
    /// What the game wrote, or a lone record, with the packs embedded in it.
    Game(Vec<Pack>),
}

impl Loaded {
    /// The packs that it carries.
    pub fn packs(&self) -> Result<Vec<Pack>> {
        match &self.origin {
            Origin::Recording(recording) => game::carried_packs(recording),
            Origin::Save(_) => Ok(Vec::new()),
            Origin::Game(packs) => Ok(packs.clone()),
        }
    }

    /// Ready for a run to begin from.
    pub fn into_start(self) -> Result<Start> {
        let packs = self.packs()?;
        let mut start = match self.origin {
            Origin::Recording(recording) => {
                Start::continuing(self.snapshot, recording.header().seed)
            }
            Origin::Save(seed) => Start::continuing(self.snapshot, seed),
            Origin::Game(_) => Start::restored(&self.snapshot),
        };
        start.packs = packs;
        Ok(start)
    }
}

/// Opens a recording, and warns of what it lacks.
pub fn recording(path: &Path) -> Result<Reader> {
    let recording = Reader::open(path)?;
    recording.warnings().iter().for_each(warn);
    Ok(recording)
}

/// Loads `source`, which may be `REC@TICK`. A recording gives its last tick unless one is named.
pub fn load(source: &Path, tick: Option<u64>, area: Option<Area>) -> Result<Loaded> {
    let (path, named_tick) = split_tick(source);
    ensure!(
        named_tick.is_none() || tick.is_none(),
        "give the tick once: as @TICK or as --tick"
    );
    let tick = tick.or(named_tick);
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    let is_world =
        path.is_dir() || extension == "mcworld" || extension == "mctemplate" || extension == "zip";
    ensure!(
        is_world || area.is_none(),
        "--area is for worlds, and {} is none",
        path.display()
    );

    let mut filling = Snapshot::default().amend();
    let (snapshot, origin, warnings) = if is_world {
        let world = save::load_world(&mut filling, &path, area, retick_blocks::resolve)?;
        let packs = world
            .packs
            .into_iter()
            .map(|pack| Pack::from_files(&pack.name, pack.files));
        (
            filling.commit().0,
            Origin::Game(packs.collect()),
            world.warnings,
        )
    } else if begins_as_recording(&path)? || extension == "rtk" {
        let recording = recording(&path)?;
        let tick = tick
            .or(recording.last_tick())
            .with_context(|| format!("{} holds no whole tick", path.display()))?;
        (
            recording.state_at(tick)?,
            Origin::Recording(recording),
            Vec::new(),
        )
    } else if extension == "mcstructure" {
        let (structure, origin) = (Structure::open(&path)?, BlockPos::default());
        let placed = save::place_structure(
            &mut filling,
            &structure,
            Dimension::Overworld,
            origin,
            retick_blocks::resolve,
        );
        (
            filling.commit().0,
            Origin::Game(Vec::new()),
            placed.warnings,
        )
    } else if Encoding::of_path(&path).is_some() {
        let save = save::read(&path)?;
        (
            save.snapshot,
            save.seed.map_or(Origin::Game(Vec::new()), Origin::Save),
            save.warnings,
        )
    } else {
        bail!(
            "{} is no recording, save (.nbt, .snbt, .json), world (a folder or .mcworld) or .mcstructure",
            path.display()
        );
    };
    warnings
        .iter()
        .for_each(|warning| warn(format_args!("{}: {warning}", path.display())));
    ensure!(
        tick.is_none_or(|tick| tick == snapshot.tick()),
        "{} holds only tick {}",
        path.display(),
        snapshot.tick()
    );
    Ok(Loaded { snapshot, origin })
}

/// The file and the tick of `REC@TICK`. A file that really has such a name is taken whole.
pub fn split_tick(source: &Path) -> (PathBuf, Option<u64>) {
    let parts = source
        .to_str()
        .filter(|_| !source.exists())
        .and_then(|text| text.rsplit_once('@'));
    let parts = parts.and_then(|(path, tick)| Some((path.into(), Some(tick.parse().ok()?))));
    parts.unwrap_or_else(|| (source.to_owned(), None))
}

fn begins_as_recording(path: &Path) -> Result<bool> {
    let mut start = Vec::new();
    let read = File::open(path).and_then(|file| file.take(SIGNATURE_BYTES).read_to_end(&mut start));
    read.with_context(|| path.display().to_string())?;
    Ok(is_recording(&start))
}

/// Parses `--area`.
pub fn parse_area(text: &str) -> Result<Area, String> {
    whole_numbers(text).map(|[x1, z1, x2, z2]| Area::between([x1, z1], [x2, z2]))
}

/// Parses a cell.
pub fn parse_cell(text: &str) -> Result<BlockPos, String> {
    whole_numbers(text).map(BlockPos::from)
}

fn whole_numbers<const N: usize>(text: &str) -> Result<[i32; N], String> {
    let numbers: Option<Vec<i32>> = text
        .split(',')
        .map(|part| part.trim().parse().ok())
        .collect();
    numbers
        .and_then(|numbers| numbers.try_into().ok())
        .ok_or_else(|| format!("expected {N} whole numbers with commas between them"))
}
