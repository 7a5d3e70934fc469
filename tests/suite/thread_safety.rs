//! A public type that could go to another thread, or be shared with one, still can.

use sparselife::{format::*, render::*, search::*, *};

fn is_send_and_sync<T: Send + Sync>() {}

macro_rules! checked {
    ($($name:ident),*) => {[$({ is_send_and_sync::<$name>(); stringify!($name) }),*]};
}

/// The names after `pub use` in a module's source.
fn exported(source: &str) -> impl Iterator<Item = &str> {
    let lists = source.split("\npub use ").skip(1).filter_map(|rest| rest.split(';').next());
    let words = lists.flat_map(|list| list.split(|c: char| !c.is_alphanumeric() && c != '_'));
    words.filter(|word| word.starts_with(char::is_uppercase))
}

#[test]
fn every_public_type_is_send_and_sync() {
    #[rustfmt::skip]
    let checked = checked![
        Angle, Apgcode, ApgcodeError, Axis, Background, BoundingBox, Builtin, CancelToken, Changes,
        CollideError, Collider, Collision, Condition, ConditionError, Cutoff, Density,
        Emission, EngineKind, Error, ErrorKind, Escape, Fate, FateFinder, FateKind, FateReport, Finding, Format, GrowthOrder, Guess, HashSoup,
        IBig, Identification, IdentificationReport, Identifier,
        Image, Limit, Limits, Loaded, Margin, Merge, MissingFigure, Notes, ObjectCount, ObjectFilter, ObjectFilterError, ObjectFinder, ObjectKind, Pattern, PatternError,
        PauseHandle, PlacedObject, Point, ReadError, ReadOptions, RenderOptions, Report, Rotation, Rule, RuleError,
        Run, RunOptions, Scale, SeedRange, Settings, Shard, Size, SizeError, Sizing, Soup, SoupError,
        SoupFate, SoupIds, SoupRoot, SoupSearch, SoupSettings, SoupSymmetry, Speed, Stop, Stopped, Summary, Surface, Theme, Topology, UBig, Universe,
        UniverseError, UnknownBuiltin, VectorPath, Verdict, View, Warning, WrappedBox, WriteError, WriteOptions
    ];
    let sources = [
        include_str!("../../src/lib.rs"),
        include_str!("../../src/format/mod.rs"),
        include_str!("../../src/render/mod.rs"),
        include_str!("../../src/search/mod.rs"),
    ];
    let mut public = Vec::from_iter(sources.into_iter().flat_map(exported));
    public.sort_unstable();
    assert_eq!(public, checked);
}
