//! Draws a plot: the population above, the box below.

use std::io;

use dashu_int::UBig;
use plotters::{coord::Shift, prelude::*, style::register_font};

use super::{HEIGHT, Plot, Sample, axis::Axis};

const FONT: &str = "sans-serif";

struct Curve {
    name: &'static str,
    colour: RGBColor,
    value: fn(&Sample) -> &UBig,
}

const POPULATION: [Curve; 1] =
    [Curve { name: "population", colour: BLACK, value: |sample| &sample.population }];

const BOX: [Curve; 2] = [
    Curve { name: "width", colour: BLUE, value: |sample| &sample.width },
    Curve { name: "height", colour: RGBColor(230, 97, 0), value: |sample| &sample.height },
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
    let (upper, lower) = body.split_vertically(HEIGHT / 2 - 20);
    draw_panel(plot, &upper, "population", &POPULATION)?;
    draw_panel(plot, &lower, "bounding box, in cells", &BOX)?;
    page.present()
}

fn draw_panel<B: DrawingBackend>(
    plot: &Plot,
    panel: &DrawingArea<B, Shift>,
    label: &str,
    curves: &[Curve],
) -> Drawn<B> {
    let samples = &plot.samples;
    let across = Axis::new(plot.scale, samples.iter().map(|sample| &sample.age));
    let up = Axis::new(plot.scale, curves.iter().flat_map(|curve| samples.iter().map(curve.value)));
    let mut chart = ChartBuilder::on(panel)
        .margin(12)
        .margin_right(40)
        .x_label_area_size(46)
        .y_label_area_size(96)
        .build_cartesian_2d(across.clone(), up.clone())?;
    (chart.configure_mesh().x_desc(&plot.time_label).y_desc(label))
        .label_style((FONT, 15))
        .axis_desc_style((FONT, 17))
        .light_line_style(TRANSPARENT)
        .bold_line_style(RGBColor(224, 224, 224))
        .draw()?;

    for &Curve { name, colour, value } in curves {
        let point = |sample: &Sample| (across.place(&sample.age), up.place(value(sample)));
        // So few samples are marked, and a single one would not show otherwise.
        let mark = if samples.len() <= 50 { 2 } else { 0 };
        chart
            .draw_series(
                LineSeries::new(samples.iter().map(point), colour.filled()).point_size(mark),
            )?
            .label(name)
            .legend(move |(x, y)| PathElement::new([(x, y), (x + 20, y)], colour.stroke_width(2)));
    }
    if curves.len() > 1 {
        (chart.configure_series_labels().position(SeriesLabelPosition::UpperLeft))
            .label_font((FONT, 15))
            .background_style(WHITE.mix(0.8))
            .draw()?;
    }
    Ok(())
}
