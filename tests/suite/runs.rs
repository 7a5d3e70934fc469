//! Pauses and checkpoints, through the library.

use std::{
    fs,
    sync::atomic::{AtomicBool, Ordering::SeqCst},
    thread,
    time::{Duration, Instant},
};

use sparselife::{
    EngineKind, ErrorKind, Finding, Limits, PauseHandle, Run, RunOptions, Settings, Stop, Universe,
    unstable::workload,
};

use crate::support::{after, builtin, engine};

/// Calls `go_on` until it is done, while another thread pauses it without rest.
fn under_pauses(handle: &PauseHandle, mut go_on: impl FnMut() -> Option<Stop>) {
    let is_done = AtomicBool::new(false);
    handle.pause();
    let stops = thread::scope(|scope| {
        scope.spawn(|| {
            while !is_done.load(SeqCst) {
                thread::sleep(Duration::from_micros(300));
                handle.pause();
            }
        });
        let stops = std::iter::from_fn(&mut go_on);
        let stops = Vec::from_iter(stops.take_while(|&stop| stop == Stop::Paused));
        is_done.store(true, SeqCst);
        stops
    });
    assert!(!stops.is_empty());
}

fn stop_of(run: &mut Run) -> Option<Stop> {
    match run.finish().err()?.kind() {
        ErrorKind::Stopped(stop) => Some(stop),
        kind => panic!("{kind:?}"),
    }
}

#[test]
fn a_universe_that_is_paused_again_and_again_arrives_with_the_same_cells() {
    let soup = workload::soup(96);
    let expected = after(&soup, 1500u32, engine(EngineKind::Tiles));
    let engines = [EngineKind::Cells, EngineKind::Tiles, EngineKind::HashLife].map(engine);
    for settings in engines.into_iter().chain([Settings::default()]) {
        let mut universe = Universe::with_settings(soup.clone(), settings).unwrap();
        under_pauses(&universe.pause_handle(), || universe.advance_to(1500).err());
        assert_eq!(universe.snapshot(), expected, "{settings:?}");
    }
}

#[test]
fn a_pause_ends_one_advance_only() {
    let mut universe = Universe::new(builtin("acorn")).unwrap();
    universe.pause_handle().pause();
    assert_eq!([universe.advance_to(99), universe.advance_to(99)], [Err(Stop::Paused), Ok(())]);
}

#[test]
fn a_paused_run_finds_what_an_unbroken_one_does() {
    for (pattern, is_stale) in [(builtin("diehard"), true), (workload::torus(64), false)] {
        let mut options = RunOptions::new(100_000u32);
        options.until_stale = true;
        let [mut unbroken, mut paused] =
            [(); 2].map(|()| Run::new(pattern.clone(), &options).unwrap());
        unbroken.finish().unwrap();
        under_pauses(&paused.pause_handle(), || stop_of(&mut paused));
        assert_eq!(unbroken.finding().map(|found| *found == Finding::Stale), Some(is_stale));
        assert_eq!(paused.finding(), unbroken.finding());
        assert_eq!(paused.universe().snapshot(), unbroken.universe().snapshot());
    }
}

#[test]
fn a_stopped_run_goes_on_from_its_checkpoint() {
    let (folder, soup) = (tempfile::tempdir().unwrap(), workload::soup(64));
    let mut options = RunOptions::new(60u32);
    options.checkpoint = Some(folder.path().join("soup.rle"));
    options.settings = engine(EngineKind::Cells);
    // An explosion meets the limit on memory at a fixed generation.
    let explosion = soup.with_rule("B2/S".parse().unwrap());
    options.limits = Limits::default().with_memory(2 << 20);
    let mut stopped = Run::new(explosion.clone(), &options).unwrap();
    assert_eq!(stop_of(&mut stopped), Some(Stop::OutOfMemory));
    assert!(*stopped.universe().generation() > 0u8.into());

    options.limits = Limits::default().with_deadline(Instant::now());
    let mut resumed = Run::new(explosion.clone(), &options).unwrap();
    assert_eq!(resumed.universe().snapshot(), stopped.universe().snapshot());
    resumed.set_limits(Limits::default());
    resumed.finish().unwrap();
    assert_eq!(resumed.universe().snapshot(), explosion.advance(60).unwrap());
}

#[test]
fn the_checkpoint_of_another_run_is_refused_and_kept() {
    let folder = tempfile::tempdir().unwrap();
    let (mut options, path) = (RunOptions::new(100u32), folder.path().join("run.mc"));
    options.checkpoint = Some(path.clone());
    Run::new(builtin("acorn"), &options).unwrap().finish().unwrap();
    let saved = fs::read(&path).unwrap();
    let error = Run::new(builtin("glider"), &options).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Read);
    assert!(error.to_string().contains("run.mc: this is a checkpoint of another run"), "{error}");
    assert_eq!(fs::read(&path).unwrap(), saved);
}
