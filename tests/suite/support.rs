//! Short ways to say things to the crate.

use std::io::Write;

use flate2::{Compression, write::GzEncoder};
use proptest::test_runner::{Config, RngSeed};
use sparselife::{
    BoundingBox, EngineKind, Limits, Pattern, Point, Settings, Stop, Topology, UBig, Universe,
    VectorPath,
    format::{self, Format, Loaded, ReadError, ReadOptions, Warning, WriteError, WriteOptions},
    unstable,
};

use crate::naive::{Cell, Cells};

/// The same cases on every run, unless `PROPTEST_RNG_SEED` or `PROPTEST_CASES` asks for others.
pub fn seeded() -> Config {
    let config = Config::default();
    let max_global_rejects = config.max_global_rejects.max(config.cases.saturating_mul(4));
    let config = Config { failure_persistence: None, max_global_rejects, ..config };
    match config.rng_seed {
        RngSeed::Random => Config { rng_seed: RngSeed::Fixed(1970), ..config },
        _ => config,
    }
}

/// The engines that pass through every generation: `tiles` on each vector path that this CPU has and
/// on several threads, and `cells`.
pub fn steppers() -> impl Iterator<Item = Settings> {
    on_every_path(EngineKind::Tiles).chain([engine(EngineKind::Cells)])
}

/// All that can run the pattern: the steppers, the automatic choice, and `hashlife` in each way.
pub fn every_engine(pattern: &Pattern) -> impl Iterator<Item = Settings> + use<> {
    let is_plane = pattern.topology() == Topology::Plane;
    let hashlife = on_every_path(EngineKind::HashLife).filter(move |_| is_plane);
    steppers().chain([Settings::default()]).chain(hashlife)
}

fn on_every_path(kind: EngineKind) -> impl Iterator<Item = Settings> {
    let paths = VectorPath::available().map(move |path| {
        let mut settings = on_threads(engine(kind), 1);
        settings.vector_path = Some(path);
        settings
    });
    paths.chain([unstable::always_sharing(on_threads(engine(kind), 3))])
}

pub fn on_threads(mut settings: Settings, threads: usize) -> Settings {
    settings.threads = threads.try_into().ok();
    settings
}

pub fn reach_within(universe: &mut Universe, generation: UBig, memory: u64) -> Result<(), Stop> {
    universe.set_limits(Limits::default().with_memory(memory));
    universe.advance_to(generation)
}

pub fn ten_to(exponent: usize) -> UBig {
    UBig::from(10u8).pow(exponent)
}

pub fn engine(kind: EngineKind) -> Settings {
    let mut settings = Settings::default();
    settings.engine = Some(kind);
    settings
}

pub fn builtin(name: &str) -> Pattern {
    Pattern::builtin(name).unwrap()
}

pub fn try_read(bytes: impl AsRef<[u8]>) -> Result<Loaded, ReadError> {
    format::read(bytes.as_ref(), &ReadOptions::default())
}

#[track_caller]
pub fn warnings(bytes: impl AsRef<[u8]>) -> Vec<Warning> {
    try_read(bytes).unwrap().warnings
}

pub fn gzipped(text: &str) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(text.as_bytes()).unwrap();
    encoder.finish().unwrap()
}

/// A macrocell file: a square of 2^`level` cells a side with one in each leaf.
pub fn agar(rule: &str, level: usize) -> String {
    let branches = (4..=level).map(|level| format!("{level} {0} {0} {0} {0}\n", level - 3));
    format!("[M2]\n#R {rule}\n*$\n") + &branches.collect::<String>()
}

#[track_caller]
pub fn read(bytes: impl AsRef<[u8]>) -> Pattern {
    try_read(bytes).unwrap().pattern
}

/// The reader must refuse with a one-line message that holds `expected`.
#[track_caller]
pub fn assert_refused(bytes: impl AsRef<[u8]>, expected: &str) {
    let shown: String = String::from_utf8_lossy(bytes.as_ref()).chars().take(100).collect();
    let message = try_read(bytes).map(|_| ()).expect_err(&shown).to_string();
    assert!(message.contains(expected), "{shown:?} gave {message:?}, without {expected:?}");
    assert!(!message.contains(char::is_control) && message.len() < 300, "{message:?}");
}

pub fn written(pattern: &Pattern, format: Format) -> String {
    let mut bytes = Vec::new();
    format::write(pattern, &WriteOptions::new(format), &mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

/// The warnings of a write whose bytes are thrown away.
pub fn try_write(pattern: &Pattern, format: Format) -> Result<Vec<Warning>, WriteError> {
    format::write(pattern, &WriteOptions::new(format), std::io::sink())
}

pub fn after(pattern: &Pattern, generations: impl Into<UBig>, settings: Settings) -> Pattern {
    let mut universe = Universe::with_settings(pattern.clone(), settings).unwrap();
    assert_eq!(universe.advance(generations.into()), Ok(()));
    universe.snapshot()
}

pub fn cell(point: &Point) -> Cell {
    (i64::try_from(&point.x).unwrap(), i64::try_from(&point.y).unwrap())
}

pub fn cells(pattern: &Pattern) -> Cells {
    pattern.cells().map(|point| cell(&point)).collect()
}

pub fn pattern_of(cells: impl IntoIterator<Item = Cell>) -> Pattern {
    Pattern::from_cells(cells.into_iter().map(|(x, y)| Point::new(x, y))).unwrap()
}

pub fn moved(cells: &Cells, (dx, dy): Cell) -> Cells {
    cells.iter().map(|(x, y)| (x + dx, y + dy)).collect()
}

/// With the top left corner of their box at (0, 0).
pub fn shape(cells: &Cells) -> Cells {
    let least = |along: fn(&Cell) -> i64| cells.iter().map(along).min().unwrap_or(0);
    moved(cells, (-least(|cell| cell.0), -least(|cell| cell.1)))
}

/// All eight, about (0, 0).
pub fn orientations(cells: &Cells) -> impl Iterator<Item = Cells> {
    itertools::iproduct!([false, true], [1, -1], [1, -1]).map(|(swap, across, down)| {
        let swapped = cells.iter().map(|&(x, y)| if swap { (y, x) } else { (x, y) });
        swapped.map(|(x, y)| (across * x, down * y)).collect()
    })
}

pub fn corners(bounds: Option<BoundingBox>) -> Option<[Cell; 2]> {
    bounds.map(|bounds| [cell(&bounds.min), cell(&bounds.max)])
}
