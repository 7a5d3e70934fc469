//! Draws a plot: a panel for each curve, since width and height would often hide each other.

use std::{io, ops::Range};

use dashu_int::ops::BitTest;
use plotters::{
    coord::{
        Shift,
        ranged1d::{KeyPointHint, NoDefaultFormatting, Ranged, ValueFormatter},
    },
    prelude::*,
    style::register_font,
};

use super::sampler::{Sample, Scale};
use crate::base::UBig;

pub struct Plot {
    pub(super) title: String,
    pub(super) time_label: String,
    pub(super) scale: Scale,
    pub(super) samples: Vec<Sample>,
}

const FONT: &str = "sans-serif";

/// A single sample would not show as a line.
const MOST_MARKED_SAMPLES: usize = 50;

struct Curve {
    name: &'static str,
    colour: RGBColor,
    value: fn(&Sample) -> &UBig,
}

const CURVES: [Curve; 3] = [
    Curve { name: "population", colour: BLACK, value: |sample| &sample.population },
    Curve { name: "box width", colour: BLUE, value: |sample| &sample.width },
    Curve { name: "box height", colour: RGBColor(200, 70, 0), value: |sample| &sample.height },
];

type Drawn<B> = Result<(), DrawingAreaErrorKind<<B as DrawingBackend>::ErrorType>>;

pub(super) fn draw(plot: &Plot, backend: impl DrawingBackend) -> io::Result<()> {
    // The font is part of the program, so a machine needs none.
    register_font(FONT, FontStyle::Normal, dejavu::sans::regular())
        .map_err(|_| io::Error::other("the built-in font is damaged"))?;
    draw_page(plot, &backend.into_drawing_area())
        .map_err(|error| io::Error::other(error.to_string()))
}

fn draw_page<B: DrawingBackend>(plot: &Plot, page: &DrawingArea<B, Shift>) -> Drawn<B> {
    page.fill(&WHITE)?;
    let body = page.margin(10, 0, 0, 0).titled(&plot.title, (FONT, 22))?;
    for (panel, curve) in body.split_evenly((CURVES.len(), 1)).iter().zip(&CURVES) {
        draw_panel(plot, panel, curve)?;
    }
    page.present()
}

fn draw_panel<B: DrawingBackend>(
    plot: &Plot,
    panel: &DrawingArea<B, Shift>,
    &Curve { name, colour, value }: &Curve,
) -> Drawn<B> {
    let samples = &plot.samples;
    let across = PlotAxis::new(plot.scale, samples.iter().map(|sample| &sample.age));
    let up = PlotAxis::new(plot.scale, samples.iter().map(value));
    let mut chart = ChartBuilder::on(panel)
        .margin(8)
        .margin_right(40)
        .x_label_area_size(46)
        .y_label_area_size(96)
        .build_cartesian_2d(across.clone(), up.clone())?;
    (chart.configure_mesh().x_desc(&plot.time_label).y_desc(name))
        .label_style((FONT, 15))
        .axis_desc_style((FONT, 17))
        .light_line_style(TRANSPARENT)
        .bold_line_style(RGBColor(224, 224, 224))
        .draw()?;

    let points = samples.iter().map(|sample| (across.place(&sample.age), up.place(value(sample))));
    let mark = if samples.len() <= MOST_MARKED_SAMPLES { 2 } else { 0 };
    chart.draw_series(LineSeries::new(points, colour.filled()).point_size(mark)).map(drop)
}

/// A linear axis keeps so many digits of its values, which fit an `f64`.
const DIGITS: usize = 15;

/// The most gaps between ticks.
const GAPS: u64 = 8;

/// An axis for whole numbers of any size, with its ticks and their labels. A *place* on it is an
/// `f64`: the value's logarithm, or the value in units of 10^`dropped_digits`.
#[derive(Clone, Debug)]
struct PlotAxis {
    scale: Scale,
    dropped_digits: usize,
    /// The place of 0. On a logarithmic axis it is a tick below that of 1, if any value is 0.
    start: f64,
    /// From one tick to the next.
    step: u64,
    gaps: u64,
}

impl PlotAxis {
    pub fn new<'a>(scale: Scale, values: impl Iterator<Item = &'a UBig> + Clone) -> Self {
        let largest = &values.clone().max().cloned().unwrap_or_default().max(UBig::ONE);
        let dropped_digits = (largest.ilog(&10u8.into()) + 1).saturating_sub(DIGITS);
        let axis = Self { scale, dropped_digits, start: 0.0, step: 1, gaps: 1 };
        // Rounding must not add a tick after a power of ten.
        let top = ((axis.place(largest) - 1e-9).ceil() as u64).max(1);
        let mut steps = (0..).flat_map(|zeros| [1, 2, 5].map(|digit| digit * 10u64.pow(zeros)));
        let step = steps.find(|step| step * GAPS >= top).expect("the steps grow without end");
        let has_a_zero = scale == Scale::Logarithmic && values.clone().any(UBig::is_zero);
        let start = if has_a_zero { -(step as f64) } else { 0.0 };
        Self { start, step, gaps: top.div_ceil(step) + u64::from(has_a_zero), ..axis }
    }

    pub fn place(&self, value: &UBig) -> f64 {
        match self.scale {
            _ if value.is_zero() => self.start,
            Scale::Linear => (value / UBig::from(10u8).pow(self.dropped_digits)).to_f64().value(),
            Scale::Logarithmic => {
                let dropped_bits = value.bit_len().saturating_sub(64);
                (value >> dropped_bits).to_f64().value().log10()
                    + dropped_bits as f64 * 2f64.log10()
            }
        }
    }

    fn ticks(&self) -> impl Iterator<Item = f64> {
        (0..=self.gaps).map(|tick| self.start + (tick * self.step) as f64)
    }

    /// An axis is labelled in full, or in powers of ten throughout.
    fn label(&self, tick: f64) -> String {
        const LONGEST_IN_FULL: usize = 7;
        let digits = |place: f64| match self.scale {
            Scale::Linear => format!("{place}{}", "0".repeat(self.dropped_digits)),
            Scale::Logarithmic => format!("1{}", "0".repeat(place as usize)),
        };
        if tick < 0.0 || (tick == 0.0 && self.scale == Scale::Linear) {
            return "0".to_owned();
        }
        let number = digits(tick);
        if number == "1" || digits(self.range().end).len() <= LONGEST_IN_FULL {
            return number;
        }
        let (first, rest) = number.trim_end_matches('0').split_at(1);
        format!("{first}{}{rest}e{}", if rest.is_empty() { "" } else { "." }, number.len() - 1)
    }
}

impl Ranged for PlotAxis {
    type FormatOption = NoDefaultFormatting;
    type ValueType = f64;

    fn map(&self, place: &f64, (first, last): (i32, i32)) -> i32 {
        let share = (place - self.start) / (self.gaps * self.step) as f64;
        first + (share * f64::from(last - first)).round() as i32
    }

    fn key_points<Hint: KeyPointHint>(&self, _hint: Hint) -> Vec<f64> {
        self.ticks().collect()
    }

    fn range(&self) -> Range<f64> {
        self.start..self.start + (self.gaps * self.step) as f64
    }
}

impl ValueFormatter<f64> for PlotAxis {
    fn format_ext(&self, tick: &f64) -> String {
        self.label(*tick)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn labels(scale: Scale, values: &[UBig]) -> String {
        let axis = PlotAxis::new(scale, values.iter());
        axis.ticks().map(|tick| axis.label(tick)).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn ticks_are_round_numbers_at_any_size() {
        let ten_to = |exponent| UBig::from(10u8).pow(exponent);
        assert_eq!(labels(Scale::Linear, &[UBig::ZERO]), "0 1");
        assert_eq!(labels(Scale::Linear, &[1103u16.into()]), "0 200 400 600 800 1000 1200");
        assert_eq!(labels(Scale::Linear, &[ten_to(998) * 17u8]), "0 5e998 1e999 1.5e999 2e999");
        assert_eq!(labels(Scale::Logarithmic, &[UBig::ZERO, 130u8.into()]), "0 1 10 100 1000");
        assert_eq!(labels(Scale::Logarithmic, &[ten_to(30)]), "1 1e5 1e10 1e15 1e20 1e25 1e30");
    }
}
