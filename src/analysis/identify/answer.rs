//! The figures of a wiki entry, as a value.

use crate::{
    analysis::fate::Fate,
    apgcode::Apgcode,
    base::{BoundingBox, Rule, Stop, UBig},
};

/// A pattern's fate, and its figures over one period from where it settles. A figure that is missing
/// says why.
///
/// ```
/// use sparselife::{MissingFigure, Pattern};
///
/// let glider = Pattern::builtin("glider")?.identify()?;
/// assert_eq!((glider.modulus, glider.heat), (Ok(2u32.into()), Ok(4.0)));
/// assert_eq!(glider.max_rule?.to_string(), "B3678/S0235678");
/// assert_eq!(glider.volatility, Err(MissingFigure::Moves));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Identification {
    /// The kind, the period, the speed, and what growth emits.
    pub fate: Fate,
    /// That of the whole pattern, even if a census parts it. It knows the [name](Apgcode::name).
    pub apgcode: Result<Apgcode, MissingFigure>,
    /// The *mod*: the least divisor of the period after which it has its shape again, turned, mirrored
    /// or moved.
    pub modulus: Result<UBig, MissingFigure>,
    /// The mean number of cells that are born or die in a generation.
    pub heat: Result<f64, MissingFigure>,
    /// The share of the cells that ever live which also die.
    pub volatility: Result<f64, MissingFigure>,
    /// The share of the cells that ever live which have the full period.
    pub strict_volatility: Result<f64, MissingFigure>,
    /// The least in the period, both ends included.
    pub min_population: Result<UBig, MissingFigure>,
    /// The greatest in the period, both ends included.
    pub max_population: Result<UBig, MissingFigure>,
    /// Around every cell that lives in the period, both ends included.
    pub envelope: Result<BoundingBox, MissingFigure>,
    /// The births and survivals that it uses. In every rule from this to [`Identification::max_rule`],
    /// it has the same cells for ever. They go by counts if its rule does, and else by letters or as a MAP.
    pub min_rule: Result<Rule, MissingFigure>,
    /// All the births and survivals that would not change it.
    pub max_rule: Result<Rule, MissingFigure>,
    /// As [`Identification::min_rule`], among all the rules in Hensel's letters.
    pub min_isotropic_rule: Result<Rule, MissingFigure>,
    /// As [`Identification::max_rule`], among those.
    pub max_isotropic_rule: Result<Rule, MissingFigure>,
}

/// Why an [`Identification`] lacks a figure.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MissingFigure {
    /// No cell is left.
    #[error("no cell is left")]
    Dies,
    /// It leaves objects that part for ever.
    #[error("its objects part for ever, so the whole has no period")]
    Stabilises,
    /// The fate is unknown.
    #[error("its fate is unknown")]
    Unknown,
    /// The figure is one of what repeats in place.
    #[error("a ship has no rotor and no stator")]
    Moves,
    /// The figure is one of what repeats.
    #[error("what grows never comes again as a whole")]
    Grows,
    /// It grows, but [`Fate::settles_at`] is not known.
    #[error("the generation at which it settles is not known")]
    NoOnset,
    /// An apgcode names an object of the plane, and this is not known to be one.
    #[error("off the plane, only a census of one object gives a code")]
    FiniteGrid,
    /// It would take more than [`Identifier::max_work`](super::Identifier::max_work).
    #[error("the cells of all the generations to be seen are past the limit on work")]
    TooMuchWork,
    /// The cells lie 2^59 or more apart.
    #[error("its cells lie too far apart")]
    TooWide,
    /// One of the [`Limits`](crate::Limits) came first.
    #[error(transparent)]
    Stopped(#[from] Stop),
    /// The rule is not the same in all eight orientations of the square.
    #[error("the rule is not one of Hensel's letters")]
    NotIsotropic,
    /// An apgcode is the same in every orientation, and under this rule an object is not.
    #[error("an apgcode leaves out the orientation, and this rule tells orientations apart")]
    NoSymmetry,
    /// It comes to a seam other than a plain torus's.
    #[error("it comes to a seam, where it has no one shape")]
    AtASeam,
}

impl Identification {
    /// With no figure yet, all for one reason.
    pub(super) fn lacking(fate: Fate, reason: MissingFigure) -> Self {
        Self {
            fate,
            apgcode: Err(reason),
            modulus: Err(reason),
            heat: Err(reason),
            volatility: Err(reason),
            strict_volatility: Err(reason),
            min_population: Err(reason),
            max_population: Err(reason),
            envelope: Err(reason),
            min_rule: Err(reason),
            max_rule: Err(reason),
            min_isotropic_rule: Err(reason),
            max_isotropic_rule: Err(reason),
        }
    }

    /// The limit that cut the figures short, if one did. One that ended the fate is in [`Fate::stopped`].
    pub fn stopped(&self) -> Option<Stop> {
        // These are found last, each by a run of its own.
        let reasons = [
            self.max_rule.err(),
            self.max_isotropic_rule.err(),
            self.strict_volatility.err(),
            self.apgcode.clone().err(),
        ];
        reasons.into_iter().find_map(|reason| match reason {
            Some(MissingFigure::Stopped(stop)) => Some(stop),
            _ => None,
        })
    }
}
