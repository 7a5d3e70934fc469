//! Draws a plot: a panel for each curve, since width and height would often hide each other.

use std::io;

use plotters::{coord::Shift, prelude::*, style::register_font};

use super::{
    axis::PlotAxis,
    sampler::{Sample, Scale},
};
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
