//! When to change engine. It sees only times, rates and sizes.
//!
//! The two engines are not alike. `tiles` shows its speed in a few passes, while HashLife starts slowly
//! and may gain without bound. So HashLife is given the pattern on *credit*: time that it may lose
//! against `tiles`. When that is spent, and now and then besides, `tiles` is timed in a short *trial*.

use std::time::Duration;

use itertools::Itertools;

use super::speedometer::{Interval, Speedometer, roughly};
use crate::{base::UBig, quadtree::CellSet};

/// Time for `tiles` to find the cycle of a plain ship or oscillator.
const FIRST_SPELL: Duration = Duration::from_micros(500);
const LEAST_CREDIT: Duration = Duration::from_millis(2);
const SHORTEST_TRIAL: Duration = Duration::from_micros(300);

/// For each occupied square of 64×64: a trial of `tiles`, HashLife's first few leaps, and all the
/// time that HashLife loses before it gains on a scattered pattern.
const TRIAL_PER_SQUARE: Duration = Duration::from_micros(3);
const START_PER_SQUARE: Duration = Duration::from_micros(20);
const WARM_UP_PER_SQUARE: Duration = Duration::from_micros(100);

/// A small pattern tends to grow, and HashLife learns it more cheaply as it does than afterwards.
const SMALL_SQUARES: u32 = 64;
const CREDIT_WHEN_SMALL: Duration = Duration::from_millis(8);

/// A fleet's collisions die down and its ships part, so its first speed says little. This is about
/// what HashLife would need for each ship that it starts with.
const PATIENCE_PER_SHIP: Duration = Duration::from_micros(300);

const SHORTEST_GUN_PERIOD: f64 = 14.0;

/// About so many of a gun's ships lie in one square.
const STREAM_SHIPS_PER_SQUARE: u32 = 8;

/// How much of the time that `tiles` would still need may be risked, over all tries.
const SHARE_OF_OUTLOOK: f64 = 0.04;

/// A pattern whose population has never fallen far is likely to be built, and so regular. Far more is
/// risked on it, since HashLife may well be ten times as fast.
const FALL_OF_CHAOS: f64 = 0.1;
/// A fall is forgotten once the pattern has grown so many times as large.
const GROWTH_PAST_CHAOS: f64 = 4.0;
const TIME_TO_SHOW_CHAOS: Duration = Duration::from_millis(2);
const SHARE_WHEN_ORDERLY: f64 = 0.25;
const TRUST_WHEN_ORDERLY: Duration = Duration::from_millis(30);
const LEAST_CREDIT_WHEN_ORDERLY: Duration = Duration::from_millis(5);
const START_PER_ORDERLY_SQUARE: Duration = Duration::from_micros(5);

/// A pattern is taken for a soup if it has so many blocks of 8×8, close together and nearly all different.
const LEAVES_OF_A_SOUP: usize = 256;
const LEAVES_PER_SQUARE_OF_A_SOUP: usize = 32;

/// How much faster `tiles` must be, since all that HashLife has learnt is dropped with it.
const MARGIN: f64 = 1.5;

/// The times of a whole run.
#[derive(Default)]
pub(super) struct CreditAccount {
    /// The wasted part included.
    pub spent: Duration,
    wasted: Duration,
    /// The sum of the losses, each as a share of the outlook that it was risked on.
    share_lost: f64,
    /// The useful time before which HashLife is not tried again.
    next_try: Duration,
    /// The same for the first try.
    patience: Option<Duration>,
    /// The ships at the first count, and the generations of `tiles`.
    first_ships: Option<usize>,
    generations: f64,
    /// How many of the present ships a gun may have made.
    made_ships: u32,
    population: f64,
    /// Whether the population is falling, as a young soup's does while `tiles` gets ever faster.
    is_calming: bool,
    highest_population: f64,
    /// The highest population as of the last great fall; 0 if there was none.
    peak_of_chaos: f64,
}

impl CreditAccount {
    /// Takes the population after each interval of `tiles`.
    pub fn observe(&mut self, population: f64) {
        self.is_calming = population < 0.99 * self.population;
        self.population = population;
        self.highest_population = self.highest_population.max(population);
        if population < (1.0 - FALL_OF_CHAOS) * self.highest_population {
            self.peak_of_chaos = self.highest_population;
        }
    }

    /// Takes the cells at the start. A soup is chaos even under a rule in which it only grows.
    pub fn observe_start(&mut self, cells: &CellSet, population: &UBig) {
        let leaves = &cells.tree().leaves;
        self.observe(roughly(population));
        if leaves.len() >= LEAVES_OF_A_SOUP
            && cells.occupied_squares() <= (leaves.len() / LEAVES_PER_SQUARE_OF_A_SOUP).into()
            && leaves.iter().step_by(leaves.len() / LEAVES_OF_A_SOUP).unique().count()
                >= LEAVES_OF_A_SOUP * 15 / 16
        {
            self.peak_of_chaos = self.population;
        }
    }

    /// Takes the ships in flight, after each interval of `tiles`. Only the first count earns patience, less what
    /// a gun may have made in so many generations, for that would outrun any. They are a fleet only if they are
    /// most of the `squares`.
    pub fn observe_ships(&mut self, ships: usize, squares: u32, generations: f64) {
        self.generations += generations;
        let more = ships.saturating_sub(*self.first_ships.get_or_insert(ships));
        self.made_ships = (more as f64).min(self.generations / SHORTEST_GUN_PERIOD) as u32;
        let ships = (ships as f64 - generations / SHORTEST_GUN_PERIOD) as u32;
        self.patience
            .get_or_insert(PATIENCE_PER_SHIP * if ships >= squares / 2 { ships } else { 0 });
    }

    /// What HashLife may lose, if that is enough to be worth a change. `outlook` is the time that
    /// `tiles` would still need.
    pub fn credit(&self, outlook: Duration, squares: u32) -> Option<Duration> {
        // Each ship in flight counts as a square. Those of a gun would then outgrow any credit of a caller that asks
        // for a little at a time.
        let squares =
            squares.saturating_sub(self.made_ships) + self.made_ships / STREAM_SHIPS_PER_SQUARE;
        let wait = FIRST_SPELL.max(self.next_try).max(self.patience.unwrap_or_default());
        let credit =
            self.plain_credit(outlook, squares).max(self.credit_for_order(outlook, squares));
        credit.filter(|_| self.useful() >= wait)
    }

    fn useful(&self) -> Duration {
        self.spent.saturating_sub(self.wasted)
    }

    fn credit_for_order(&self, outlook: Duration, squares: u32) -> Option<Duration> {
        let trusted = self.useful().max(TRUST_WHEN_ORDERLY).saturating_sub(self.wasted);
        let credit = outlook.mul_f64((SHARE_WHEN_ORDERLY - self.share_lost).max(0.0)).min(trusted);
        let needed = (START_PER_ORDERLY_SQUARE * squares).max(LEAST_CREDIT_WHEN_ORDERLY);
        let is_orderly = self.useful() >= TIME_TO_SHOW_CHAOS
            && self.highest_population > GROWTH_PAST_CHAOS * self.peak_of_chaos;
        (is_orderly && credit >= needed).then_some(credit)
    }

    fn plain_credit(&self, outlook: Duration, squares: u32) -> Option<Duration> {
        let useful = self.useful();
        let unspent = |allowance: Duration| allowance.saturating_sub(self.wasted);
        let warm_up = WARM_UP_PER_SQUARE * squares;
        let on_size = if squares <= SMALL_SQUARES {
            CREDIT_WHEN_SMALL.min(outlook / 16)
        } else {
            Duration::ZERO
        };
        let share = if self.is_calming { 0.0 } else { SHARE_OF_OUTLOOK - self.share_lost };
        // Past a warm-up, an outlook is trusted only as far as the run is old.
        let trusted = unspent(useful.max(warm_up.min(outlook / 100)));
        let on_outlook = outlook.mul_f64(share.max(0.0)).min(trusted);
        let credit = on_outlook.max(unspent(on_size.max(useful / 16))).min(outlook / 2);
        let needed = (START_PER_SQUARE * squares).max(LEAST_CREDIT);
        (credit >= needed).then_some(credit)
    }

    pub fn write_off(&mut self, loss: Duration, outlook: Duration) {
        self.wasted += loss;
        self.share_lost += loss.div_duration_f64(outlook.max(loss).max(LEAST_CREDIT));
        self.next_try = self.useful() * 2;
    }
}

/// HashLife's spell with the pattern.
#[derive(Default)]
pub(super) struct HashLifeTurn {
    credit: Duration,
    /// What the credit was given on.
    pub outlook: Duration,
    /// The time lost against `tiles` since HashLife last had lost none.
    pub deficit: Duration,
    /// As last measured, if ever.
    pub tiles_rate: Option<f64>,
    /// In HashLife's own time. Even asking for the pattern's size takes a walk over its tree.
    next_check: Duration,
    /// The longer side of the bounding box at the last check.
    last_side: f64,
    /// The generations since then.
    since_check: f64,
}

/// How large a pattern is.
pub(super) struct PatternSize {
    /// The occupied squares of 64×64.
    pub squares: u32,
    /// The longer side of the bounding box.
    pub side: f64,
    pub population: f64,
}

impl HashLifeTurn {
    /// It starts with the `deficit` of the change itself.
    pub fn new(credit: Duration, outlook: Duration, tiles_rate: f64, deficit: Duration) -> Self {
        Self { credit, outlook, deficit, tiles_rate: Some(tiles_rate), ..Self::default() }
    }

    /// After an interval of HashLife: a trial of `tiles`, if one is due. `outlook` is the time that HashLife
    /// would still need.
    pub fn trial_after(
        &mut self,
        interval: Interval,
        progress: &Speedometer,
        outlook: Duration,
        extent: impl FnOnce() -> PatternSize,
    ) -> Option<Trial> {
        let earned = self.tiles_rate.map_or(Duration::MAX, |rate| interval.time_at(rate));
        self.deficit = (self.deficit + interval.time).saturating_sub(earned);
        self.since_check += interval.generations;
        // The next leap may double the deficit, unless leaps are still getting faster.
        let is_overdrawn =
            self.deficit > if progress.is_gaining() { self.credit * 2 } else { self.credit / 2 };
        let share = progress.time / 64;
        if progress.time < self.next_check || !(is_overdrawn || share >= SHORTEST_TRIAL) {
            return None;
        }

        let PatternSize { squares, side, .. } = extent();
        // A pattern that keeps its size for long enough that any ship would have shown may have a long
        // period, which only `tiles` looks for closely.
        let may_repeat = side <= 1.125 * self.last_side && self.since_check >= 8.0 * side;
        let share =
            if may_repeat && outlook / 100 > progress.time { progress.time / 3 } else { share };
        (self.next_check, self.last_side, self.since_check) = (progress.time * 2, side, 0.0);

        let needed = SHORTEST_TRIAL.max(TRIAL_PER_SQUARE * squares);
        (needed <= if is_overdrawn { progress.time } else { share }).then_some(Trial {
            budget: needed.max(share),
            rate_to_beat: progress.rate,
            can_be_won: is_overdrawn || self.tiles_rate.is_none(),
            is_challenge: false,
        })
    }
}

/// An engine on a copy of the pattern, while another rests.
pub(super) struct Trial {
    /// In the time of the one that is tried.
    pub budget: Duration,
    pub rate_to_beat: f64,
    /// While HashLife has credit, a trial only times `tiles` and looks for a cycle.
    can_be_won: bool,
    /// Whether it is no part of HashLife's turn. Then it ends on time, even with no speed to show.
    pub is_challenge: bool,
}

impl Trial {
    pub fn to_win(budget: Duration, rate_to_beat: f64) -> Self {
        Self { budget, rate_to_beat, can_be_won: true, is_challenge: true }
    }

    /// Whether the one that is tried takes over, once that is known.
    pub fn is_won(&self, tried: &Speedometer) -> Option<bool> {
        let is_won = self.can_be_won && tried.rate > MARGIN * self.rate_to_beat;
        (is_won || (tried.time >= self.budget && (tried.rate > 0.0 || self.is_challenge)))
            .then_some(is_won)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const MS: Duration = Duration::from_millis(1);

    fn account(spent: Duration) -> CreditAccount {
        CreditAccount {
            spent,
            population: 60_000.0,
            peak_of_chaos: 1e6,
            ..CreditAccount::default()
        }
    }

    #[test]
    fn credit_needs_far_to_go_for_the_size() {
        assert_eq!(account(MS).credit(130 * MS, 5), Some(CREDIT_WHEN_SMALL));
        assert_eq!(account(MS).credit(15 * MS, 5), None);
        assert_eq!(account(60 * MS).credit(500 * MS, 3000), None);
        assert_eq!(account(20 * MS).credit(Duration::MAX, 2000), Some(200 * MS));
    }

    #[test]
    fn far_more_is_risked_on_a_pattern_that_has_never_shrunk() {
        let credits = [[500.0, 900.0, 850.0], [500.0, 300.0, 850.0], [50.0, 30.0, 850.0]].map(
            |populations| {
                let mut account = CreditAccount { spent: 2 * MS, ..CreditAccount::default() };
                populations.into_iter().for_each(|population| account.observe(population));
                account.credit(40 * MS, 500)
            },
        );
        assert_eq!(credits, [Some(10 * MS), None, Some(10 * MS)]);
    }

    #[test]
    fn a_fleet_is_given_time_to_part_and_a_gun_is_not() {
        let credits = [[2000, 2000], [0, 2000]].map(|ships| {
            let mut account = account(20 * MS);
            ships.into_iter().for_each(|count| account.observe_ships(count, 2000, 0.0));
            account.credit(Duration::MAX, 2000)
        });
        assert_eq!(credits, [None, Some(200 * MS)]);
    }

    #[test]
    fn a_guns_stream_does_not_outgrow_the_credit_and_scattered_ships_do() {
        let credits = [300_000.0, 100.0].map(|generations| {
            let mut account = CreditAccount { spent: 80 * MS, ..CreditAccount::default() };
            account.observe(50_000.0);
            account.observe_ships(0, 1, 0.0);
            account.observe_ships(10_000, 10_000, generations);
            account.credit(80 * MS, 10_000)
        });
        assert_eq!(credits, [Some(20 * MS), None]);
    }

    #[test]
    fn a_calming_soup_gets_no_credit_on_its_outlook() {
        let mut account = account(50 * MS);
        let credits = [90_000.0, 60_000.0, 59_900.0].map(|population| {
            account.observe(population);
            account.credit(Duration::MAX, 500)
        });
        assert_eq!(credits, [Some(50 * MS), None, Some(50 * MS)]);
    }

    #[test]
    fn a_loss_on_a_long_outlook_leaves_credit_for_a_shorter_one() {
        let mut account = account(50 * MS);
        account.write_off(40 * MS, 50_000 * MS);
        assert_eq!(account.credit(50_000 * MS, 500), None);
        account.spent += 100 * MS;
        assert_eq!(account.credit(2000 * MS, 500), Some(70 * MS));
        account.write_off(80 * MS, 2000 * MS);
        account.spent += 500 * MS;
        assert_eq!(account.credit(1500 * MS, 500), None);
    }

    #[test]
    fn a_pattern_that_keeps_its_size_for_long_gets_long_trials() {
        let second_trial = |later_side: f64, generations: u32| {
            let (mut turn, mut progress) = (HashLifeTurn::default(), Speedometer::default());
            [(100.0, 64 * MS), (later_side, 128 * MS)].map(|(side, time)| {
                let interval = progress.add(&generations.into(), time)?;
                let extent = || PatternSize { squares: 10, side, population: 0.0 };
                Some(turn.trial_after(interval, &progress, Duration::MAX, extent)?.budget)
            })[1]
        };
        assert_eq!(second_trial(101.0, 10_000), Some(64 * MS));
        assert_eq!([second_trial(200.0, 10_000), second_trial(101.0, 100)], [Some(3 * MS); 2]);
    }

    #[test]
    fn tiles_cannot_win_while_hashlife_has_credit() {
        let verdict = |credit| {
            let mut turn = HashLifeTurn::new(credit, Duration::MAX, 1e6, Duration::ZERO);
            let [mut hashlife, mut tiles] = [Speedometer::default(), Speedometer::default()];
            let interval = hashlife.add(&16u8.into(), 100 * MS)?;
            let extent = || PatternSize { squares: 10, side: 1.0, population: 0.0 };
            tiles.add(&10_000u32.into(), 10 * MS);
            turn.trial_after(interval, &hashlife, Duration::MAX, extent)?.is_won(&tiles)
        };
        assert_eq!([verdict(1000 * MS), verdict(10 * MS)], [Some(false), Some(true)]);
    }

    #[test]
    fn hashlife_is_put_on_trial_when_it_loses_and_does_not_gain() {
        let first_trial = |generations_in: fn(u32) -> u32| {
            let mut turn = HashLifeTurn::new(10 * MS, 1000 * MS, 100_000.0, Duration::ZERO);
            let mut progress = Speedometer::default();
            let extent = || PatternSize { squares: 10, side: 1.0, population: 0.0 };
            (0..8).find(|&leap| {
                let interval = progress.add(&generations_in(leap).into(), 2 * MS);
                interval
                    .and_then(|interval| turn.trial_after(interval, &progress, MS, extent))
                    .is_some()
            })
        };
        assert_eq!(first_trial(|_| 16), Some(2));
        assert_eq!(first_trial(|leap| 16 << leap), None);
    }
}
