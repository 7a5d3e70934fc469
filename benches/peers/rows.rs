//! The workloads, and the files that every program reads them from.

use std::{
    error::Error,
    fs::{self, File},
    io,
    path::{Path, PathBuf},
};

use flate2::read::MultiGzDecoder;
use sparselife::{
    Pattern, Rule, Topology,
    format::{self, Format, ReadOptions, WriteOptions},
    unstable::workload::{fleet, soup, torus},
};

/// A methuselah by Andrzej Okrasinski and David Bell, 2005.
const LIDKA: &str = "6bo$6b3o2$3b2o3bo$3bo4bo$3o5bo!";

pub struct Row {
    pub name: &'static str,
    pub generations: u64,
    /// Whether the HashLifes are likely to beat the steppers, and so go first.
    pub is_regular: bool,
    input: Input,
}

enum Input {
    Made(fn() -> Pattern),
    /// In the `HashLife` folder of Golly's collection.
    Golly(&'static str),
    /// In the folder of giants, under the row's name.
    Giant,
}

/// A row that is ready to run.
pub struct Task {
    pub file: PathBuf,
    pub generations: u64,
    pub rule: Rule,
    pub topology: Topology,
    /// Whether only the StreamLifes are run, which are far ahead on long tapes.
    pub is_giant: bool,
    /// Where a program may write its result.
    pub result: PathBuf,
}

const fn chaos(name: &'static str, generations: u64, make: fn() -> Pattern) -> Row {
    Row { name, generations, is_regular: false, input: Input::Made(make) }
}

const fn regular(name: &'static str, generations: u64, input: Input) -> Row {
    Row { name, generations, is_regular: true, input }
}

fn under(rule: &str, pattern: Pattern) -> Pattern {
    pattern.with_rule(rule.parse().unwrap())
}

pub const ROWS: [Row; 26] = [
    chaos("lidka", 30_000, || {
        format::read(LIDKA.as_bytes(), &ReadOptions::default()).unwrap().pattern
    }),
    chaos("soup-1024", 10_000, || soup(1024)),
    chaos("soup-4096", 1000, || soup(4096)),
    chaos("highlife-2048", 2000, || under("HighLife", soup(2048))),
    chaos("torus-1000", 2000, || torus(1000)),
    chaos("day-night-torus-2048", 500, || under("Day & Night", torus(2048))),
    chaos("rule-tlife-1024", 4000, || under("tlife", soup(1024))),
    chaos("rule-leaplife-2048", 1000, || under("LeapLife", soup(2048))),
    chaos("rule-isotropic-512", 1000, || under("B2-a3ceiy4aqz5-jk/S01c2-n3-ae4ity6ak", soup(512))),
    chaos("rule-hexagonal-1024", 4000, || under("B2/S34H", soup(1024))),
    chaos("rule-b0-1024", 2000, || under("B0123478/S01234678", soup(1024))),
    chaos("rule-tlife-torus-1000", 2000, || under("tlife", torus(1000))),
    chaos("grid-klein-1000", 2000, || {
        soup(1000).with_topology("K1000*,1000".parse().unwrap()).unwrap()
    }),
    regular("fleet-2000", 1 << 20, Input::Made(|| fleet(2000, 100_000))),
    regular("fleet-crowded", 50_000, Input::Made(|| fleet(5000, 20_000))),
    regular("soup-1024-long", 1 << 20, Input::Made(|| soup(1024))),
    regular("metapixel-galaxy", 1 << 20, Input::Golly("metapixel-galaxy.mc.gz")),
    regular("jagged", 1 << 22, Input::Golly("jagged.mc")),
    regular("metacatacryst", 1 << 32, Input::Golly("metacatacryst.mc")),
    regular("unlimited-novelty", 1 << 20, Input::Golly("unlimited-novelty.mc")),
    regular("demonoid", 1 << 20, Input::Golly("demonoid-c512-hashlife-friendly.mc.gz")),
    regular("camelship", 1 << 22, Input::Giant),
    regular("demonoid-0hd", 1 << 20, Input::Giant),
    regular("orthogonoid", 1 << 22, Input::Giant),
    regular("gemini", 1 << 17, Input::Giant),
    regular("pi-calculator", 1 << 28, Input::Giant),
];

impl Row {
    /// `None` if its file is missing.
    pub fn prepare(
        &self,
        collection: &Path,
        giants: Option<&Path>,
        folder: &Path,
    ) -> Result<Option<Task>, Box<dyn Error>> {
        let task = |file, rule, topology| {
            let (generations, result) = (self.generations, folder.join("result.mc"));
            let is_giant = matches!(self.input, Input::Giant);
            Some(Task { file, generations, rule, topology, is_giant, result })
        };
        let source = match self.input {
            Input::Made(make) => {
                let (file, pattern) = (folder.join("input.rle"), make());
                format::save(&pattern, &WriteOptions::new(Format::Rle), &file)?;
                return Ok(task(file, pattern.rule(), pattern.topology()));
            }
            Input::Golly(name) => Some(collection.join("HashLife").join(name)),
            Input::Giant => giants.map(|giants| giants.join(format!("{}.mc.gz", self.name))),
        };
        let Some(source) = source.filter(|source| source.exists()) else { return Ok(None) };
        let file = folder.join("input.mc");
        if source.extension().is_some_and(|extension| extension == "gz") {
            io::copy(&mut MultiGzDecoder::new(File::open(source)?), &mut File::create(&file)?)?;
        } else {
            fs::write(&file, fs::read(source)?)?;
        }
        Ok(task(file, Rule::LIFE, Topology::Plane))
    }
}
