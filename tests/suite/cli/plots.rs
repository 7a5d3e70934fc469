//! `plot`.

use super::{
    Folder,
    image::{BLACK, BLUE, WHITE},
    run,
    step::naive_step,
};
use crate::naive::Grid;

struct Drawing {
    labels: Vec<String>,
    /// Population, width and height, in pixels.
    curves: Vec<Vec<[f64; 2]>>,
}

fn plot(folder: &Folder, words: &str) -> Drawing {
    assert_eq!(folder.run(&format!("plot {words} -o plot.svg")).quiet(), "");
    let text = folder.read("plot.svg");
    let document = roxmltree::Document::parse(&text).unwrap();
    let named = |name| document.descendants().filter(move |node| node.has_tag_name(name));
    let point =
        |pair: &str| <[&str; 2]>::from(pair.split_once(',').unwrap()).map(|at| at.parse().unwrap());
    let curves = named("polyline").map(|line| line.attribute("points").unwrap().split_whitespace());
    Drawing {
        labels: named("text").map(|label| label.text().unwrap().trim().to_owned()).collect(),
        // Axes and ticks have two points.
        curves: curves
            .map(|at| at.map(point).collect::<Vec<_>>())
            .filter(|at| at.len() > 2)
            .collect(),
    }
}

impl Drawing {
    #[track_caller]
    fn assert_labelled(&self, labels: &[&str]) {
        for label in labels {
            assert!(self.labels.iter().any(|known| known == label), "{label} in {:?}", self.labels);
        }
    }
}

#[test]
fn the_curves_are_the_population_and_the_box() {
    let drawing = plot(&Folder::new(), "diehard -g 130");
    drawing.assert_labelled(&[
        "Diehard (B3/S23)",
        "generation",
        "population",
        "box width",
        "box height",
    ]);
    let side =
        |lines: Vec<i64>| lines.iter().max().map_or(0, |max| max - lines.iter().min().unwrap() + 1);
    let measure = |generation| {
        let (xs, ys): (Vec<_>, _) =
            naive_step("diehard", Grid::Plane, generation).live().into_iter().unzip();
        [xs.len() as i64, side(xs), side(ys)].map(|value| value as f64)
    };
    let values: Vec<[f64; 3]> = (0..=130).map(measure).collect();
    assert_eq!(drawing.curves.len(), 3);
    for (panel, curve) in drawing.curves.iter().enumerate() {
        assert_eq!(curve.len(), 131);
        let heights = || curve.iter().map(|[_, y]| curve[130][1] - y);
        let scale =
            heights().fold(0.0, f64::max) / values.iter().map(|at| at[panel]).fold(0.0, f64::max);
        assert!(heights().zip(&values).all(|(y, at)| (y - at[panel] * scale).abs() <= 1.0));
    }
}

#[test]
fn a_logarithmic_plot_reaches_ten_to_the_thirty_in_even_steps() {
    let drawing = plot(&Folder::new(), "gosper-glider-gun -g 1e30 --log");
    drawing.assert_labelled(&["1", "1e15", "1e30"]);
    assert_eq!(drawing.curves.len(), 3);
    for curve in &drawing.curves {
        assert!(curve.windows(2).all(|pair| (0.0..10.0).contains(&(pair[1][0] - pair[0][0]))));
        assert!(curve.last().unwrap()[0] - curve[0][0] > 800.0);
    }
}

#[test]
fn a_name_from_a_file_stays_text_and_time_counts_from_its_generation() {
    let folder = Folder::new();
    folder.write("odd.rle", "#N <b>&\u{1b}[2J\n#CXRLE Gen=500\nx = 3, y = 1\n3o!");
    plot(&folder, "odd.rle -g 4")
        .assert_labelled(&[r"<b>&\u{1b}[2J (B3/S23)", "generations after generation 500"]);
}

#[test]
fn a_png_has_curves_and_lettering() {
    let folder = Folder::new();
    folder.run("plot r-pentomino -g 1500 -o plot.png").quiet();
    let image = folder.png("plot.png");
    assert!(image.cells(BLUE, 1).len() > 100 && image.cells(BLACK, 1).len() > 1000);
    let in_the_margin = (0..image.height).flat_map(|y| (0..40).map(move |x| (x, y)));
    assert!(in_the_margin.filter(|&(x, y)| image.at(x, y) != WHITE).count() > 500);
}

#[test]
fn a_plot_needs_an_end_a_known_extension_and_a_sane_stride() {
    assert_eq!(run("plot glider -g 0 --log -o a.png").quiet(), "");
    run("plot glider -o a.png").assert_says(2, "-g N");
    run("plot glider -g 9 -o a.gif").assert_says(2, ".png or .svg");
    run("plot glider -g 1e9 --every 1 -o a.png").assert_says(1, "--every");
}

/// Each step of these runs is a multiple of the period.
#[test]
fn an_oscillator_covers_its_whole_range_all_along() {
    let folder = Folder::new();
    let field = (0..400).map(|at| format!("- {{pattern: pentadecathlon, at: [{}, 0]}}\n", 20 * at));
    folder.write("field.yaml", &format!("patterns:\n{}", field.collect::<String>()));
    for words in ["pentadecathlon -g 30000", "pentadecathlon -g 120000", "field.yaml -g 30000"] {
        let population = &plot(&folder, words).curves[0];
        let every =
            &plot(&folder, &format!("{} -g 15", words.split(' ').next().unwrap())).curves[0];
        let range = |points: &[[f64; 2]]| {
            [f64::min, f64::max].map(|pick| points.iter().map(|at| at[1]).reduce(pick))
        };
        for part in population.chunks_exact(population.len() / 20) {
            assert_eq!(range(part), range(every), "{words}");
        }
    }
}
