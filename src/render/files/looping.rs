//! A GIF of one period, whose last frame leads into its first.
//!
//! The camera glides with a ship, by parts of a cell, so the grid lines pass at an even pace. Of a pattern
//! that sheds ships only the frame repeats, and only once what is in it has become steady.

use super::{
    destination::PictureFile,
    film::{Film, check_length},
    repetition::{Repetition, advanced, cannot_loop},
};
use crate::{
    analysis::FateKind,
    base::{BoundingBox, Point, UBig},
    error::{Error, Result},
    pattern::Pattern,
    raster::{Aim, Extent, Framing, Region, Scene, Viewport},
    render::options::RenderOptions,
    strings::brief,
    universe::{OnProgress, generations_every},
};

/// A gun may take so many periods of its stream to repeat.
const MOST_PERIODS: u32 = 256;

pub(super) fn save_loop(
    pattern: &Pattern,
    options: &RenderOptions,
    file: &PictureFile,
    progress: OnProgress,
) -> Result<()> {
    let every = options.stride()?;
    let repetition = Repetition::of(pattern, options, progress)?;
    check_length(&repetition.period, &every)?;
    let framing = framing_for(&repetition, options.framing(pattern))?;
    let first = advanced(pattern, &repetition.start, options, progress)?;
    let mut reel = Reel { first, repetition, options, progress };

    let extent = reel.measure(&framing, &every)?;
    let mut region = framing.region_around(&extent);
    if framing.is_fixed() {
        // A viewport has travelled with the pattern since the generation that was asked for.
        let since = &reel.repetition.start - &pattern.generation - &options.generations;
        region.corner = region.corner.moved(&reel.repetition.glide(&since, 1).corner);
    }
    let layout = loop {
        let (start, end) = (reel.first.generation.clone(), reel.end());
        let layout = options.layout(&region, &pattern.rule, &[&start, &end])?;
        if !reel.repetition.is_whole() {
            reel.wait_until_steady(&layout.viewport(&region.clone().into()))?;
        }
        // A longer label may have widened the frame.
        if !options.label || reel.end() == end {
            break layout;
        }
    };

    check_stride(&reel.repetition.period, &every)?;
    let before = reel.later(&reel.first.clone(), &(&reel.repetition.period - 1u8))?;
    let (end, dot_size) = (reel.end() + 1u8 - every, layout.dot_size);
    let Reel { first, repetition, progress, .. } = reel;
    let start = first.generation.clone();
    let aim = |now: &Pattern| {
        if now.topology.size().is_some() {
            return framing.region_within(&extent, now.bounding_box()).into();
        }
        let Aim { corner, nudge } = repetition.glide(&(&now.generation - &start), dot_size);
        Aim { corner: region.corner.moved(&corner), nudge }
    };
    Film { first: Scene::after(before, first), end, layout, options }.save(aim, file, progress)
}

/// The bounding box of what sheds ships never repeats.
fn framing_for(repetition: &Repetition, framing: Framing) -> Result<Framing> {
    // A puffer's core grows.
    let has_a_core = framing.core.is_some() && repetition.displacement == Point::default();
    if repetition.is_whole() || framing.is_fixed() || has_a_core {
        return Ok(framing);
    }
    let fault = match repetition.kind {
        _ if repetition.displacement != Point::default() => {
            "it grows; choose a part with --viewport X,Y,WxH"
        }
        FateKind::Grows => "it grows; choose a part with --viewport X,Y,WxH or --viewport core",
        _ => "ships leave it; choose a part with --viewport X,Y,WxH or --viewport core",
    };
    Err(Error::usage(format!("the pattern does not loop as a whole: {fault}")))
}

/// The last step must be as long as the others.
fn check_stride(period: &UBig, every: &UBig) -> Result<()> {
    check_length(period, every)?;
    if (period % every).is_zero() {
        return Ok(());
    }
    let larger = (0..10_000u32).map(|more| every + more).find(|other| (period % other).is_zero());
    let (example, every) = (larger.unwrap_or_else(|| period.clone()), brief(every));
    let period = brief(period);
    let fault =
        format!("--every {every} does not divide the period, {period}, so the loop would jump");
    Err(Error::usage(format!("{fault}; --every {example} does")))
}

/// The period that is to be drawn.
struct Reel<'a> {
    /// Moved back by any periods that were waited.
    first: Pattern,
    repetition: Repetition,
    options: &'a RenderOptions,
    progress: OnProgress<'a>,
}

impl Reel<'_> {
    /// Its last generation.
    fn end(&self) -> UBig {
        &self.first.generation + &self.repetition.period - 1u8
    }

    fn later(&mut self, pattern: &Pattern, generations: &UBig) -> Result<Pattern> {
        self.repetition.later(pattern, generations, self.options, self.progress)
    }

    /// The room that the frames take, as the gliding camera sees them.
    fn measure(&mut self, framing: &Framing, every: &UBig) -> Result<Extent> {
        let (mut extent, start) = (Extent::default(), &self.first.generation);
        if framing.is_fixed() {
            return Ok(extent);
        }
        let frames = generations_every(start, every, Some(&self.end()));
        let ended =
            self.options.playback(&self.first)?.play(frames, None, self.progress, |now| {
                let age = now.universe().generation() - start;
                let Aim { corner, nudge } = self.repetition.glide(&age, 1 << 16);
                let [x, y] = nudge.map(|part| u8::from(part > 0));
                let subject = framing.subject_in(now.universe())?;
                for come in [corner.plus(x, y), corner] {
                    let back = Point::default().minus(&come);
                    extent.include(subject.as_ref().map(|bounds| bounds.moved(&back)));
                }
                Ok::<_, Error>(())
            })?;
        ended.outcome.map(|_| extent)
    }

    /// Goes on by whole periods, until the viewport shows what it will show for ever.
    fn wait_until_steady(&mut self, viewport: &Viewport) -> Result<()> {
        let look = |pattern: &Pattern| Scene::new(pattern.clone()).raster(viewport);
        let Region { corner, width, height } = viewport.region();
        let frame = BoundingBox::new(corner.plus(width, height), corner);
        let reach = self.first.bounding_box().into_iter().fold(frame, BoundingBox::joined);
        // By then, all that passes only once has crossed the frame.
        let (first, step) = (self.first.clone(), self.repetition.period.clone());
        let steps = reach.longer_side() * &self.repetition.slowness * 4u8 / &step + 1u8;
        let mut far = self.later(&first, &(&steps * &step))?;

        let (seen, mut times) = (look(&far), 0);
        while times == 0 || look(&far) != seen {
            if times == MOST_PERIODS {
                return Err(cannot_loop("what is in the frame has no period"));
            }
            (far, times) = (self.later(&far, &step)?, times + 1);
        }
        let Repetition { period, displacement: Point { x, y }, .. } = &mut self.repetition;
        (*period, *x, *y) = (&step * times, &*x * times, &*y * times);
        let (period, mut periods) = (period.clone(), steps / times + 1u8);
        let mut steady = self.later(&first, &(&periods * &period))?;

        let seen = look(&steady);
        let is_steady = |reel: &mut Self, pattern: &Pattern| {
            Ok::<_, Error>(look(pattern) == seen && look(&reel.later(pattern, &period)?) == seen)
        };
        if is_steady(self, &first)? {
            return Ok(());
        } else if !is_steady(self, &steady)? {
            return Err(cannot_loop("what is in the frame has no period"));
        }
        // `steady` is so many periods after `early`.
        let mut early = first;
        while periods > UBig::ONE {
            let half = &periods / 2u8;
            let middle = self.later(&early, &(&half * &period))?;
            match is_steady(self, &middle)? {
                true => (steady, periods) = (middle, half),
                false => (early, periods) = (middle, periods - half),
            }
        }
        self.first = steady;
        Ok(())
    }
}
