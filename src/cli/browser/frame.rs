//! All that a tab shows at one moment.

use serde::Serialize;

use super::{
    protocol::packed,
    spans::add_spans,
    tab::{PictureKey, Tab},
};
use crate::{
    Background, BoundingBox, Point, Topology,
    raster::{Region, Viewport},
    viewer::{Camera, Followed, Player, PopulationPlot, Spot, Zoom},
};

/// What the hub knows besides the player.
pub struct HubStatus {
    pub notch: u16,
    pub work: Option<WorkUnderWay>,
    /// `None` if the page's is new enough.
    pub plot: Option<PopulationPlot>,
}

#[derive(Serialize)]
pub struct WorkUnderWay {
    pub label: String,
    pub progress: Option<String>,
    pub percent: Option<u32>,
}

#[derive(Serialize)]
#[serde(tag = "type", rename = "frame", rename_all = "camelCase")]
struct PageFrame {
    moves: u32,
    dots: DotLattice,
    /// Whether the dots follow. If not, they are those of the last frame.
    has_dots: bool,
    zoom: ZoomRange,
    grid: Option<Outline>,
    selection: Option<Outline>,
    held: Option<Outline>,
    marked: Option<Outline>,
    cursor: Option<Outline>,
    pointer: Option<[String; 2]>,
    selection_size: Option<[String; 2]>,
    is_placing: bool,
    following: Option<String>,

    generation: String,
    population: String,
    bounds: Option<ExactBox>,
    rule: String,
    /// As Golly's suffix.
    topology: String,
    is_background_alive: bool,
    plot: Option<PopulationPlot>,
    is_playing: bool,
    notch: u16,
    work: Option<WorkUnderWay>,
    can_undo: bool,
    can_redo: bool,
    is_saved: bool,
}

/// Where the dots lie on the board, in pixels.
#[derive(Serialize)]
struct DotLattice {
    left: f64,
    top: f64,
    size: f64,
    level: usize,
}

#[derive(Serialize)]
struct ZoomRange {
    now: f64,
    least: f64,
    most: f64,
}

/// In pixels.
#[derive(Serialize)]
struct Outline {
    left: f64,
    top: f64,
    right: f64,
    bottom: f64,
}

#[derive(Serialize)]
struct ExactBox {
    min: [String; 2],
    max: [String; 2],
    size: [String; 2],
}

fn outline(camera: &Camera, bounds: &BoundingBox) -> Outline {
    let (first, end) = (camera.spot_of(&bounds.min), camera.spot_of(&bounds.max.plus(1, 1)));
    Outline { left: first.x, top: first.y, right: end.x, bottom: end.y }
}

/// An endless side has its edges well out of sight.
fn grid_around(viewport: &Viewport, topology: Topology) -> Option<BoundingBox> {
    let Region { corner, width, height } = viewport.region();
    let around = BoundingBox::new(corner.plus(width.clone(), height.clone()), corner)
        .widened(width + height);
    Some(topology.surface()?.sides.beside(&around))
}

fn exact(Point { x, y }: &Point) -> [String; 2] {
    [x.to_string(), y.to_string()]
}

fn size_of_box(bounds: &BoundingBox) -> [String; 2] {
    [bounds.width().to_string(), bounds.height().to_string()]
}

impl Tab {
    pub fn send_a_frame(&mut self, player: &Player, HubStatus { notch, work, plot }: HubStatus) {
        let (shown, camera, worker) = (&player.shown, &self.pane.camera, &player.worker);
        let (pattern, viewport, pointed) =
            (&shown.scene.pattern, camera.viewport(), self.pointer.cell(camera));
        let held = self.pointer.held.as_ref().zip(pointed.as_ref());
        let key = PictureKey {
            viewport: viewport.clone(),
            done: worker.done,
            last_change: worker.last_change,
            held_at: held.map(|(_, cell)| cell.clone()),
        };
        let has_dots = self.picture.as_ref() != Some(&key);
        let selection = self.pointer.dragged_selection(camera).or(player.selection().cloned());
        let grid = grid_around(&viewport, pattern.topology);
        let (Spot { x: left, y: top }, zoom) = (camera.spot_of(&viewport.corner), camera.zoom());
        let outlined = |bounds: Option<&BoundingBox>| bounds.map(|bounds| outline(camera, bounds));
        let frame = PageFrame {
            moves: self.moves,
            dots: DotLattice { left, top, size: zoom.dot_size(), level: viewport.level },
            has_dots,
            zoom: ZoomRange { now: zoom.0, least: Zoom::FURTHEST.0, most: camera.closest_zoom().0 },
            grid: outlined(grid.as_ref()),
            selection: outlined(selection.as_ref()),
            held: held.map(|(held, cell)| outline(camera, &held.bounds_at(cell))),
            marked: outlined(self.marked.as_ref()),
            cursor: pointed
                .as_ref()
                .map(|cell| outline(camera, &BoundingBox::new(cell.clone(), cell.clone()))),
            pointer: pointed.as_ref().map(exact),
            selection_size: selection.as_ref().map(size_of_box),
            is_placing: self.pointer.is_placing(),
            following: self.pane.followed.as_ref().map(|followed| match followed {
                Followed::Pattern => "pattern".to_owned(),
                Followed::Ship(ship) => ship.name.clone(),
            }),
            generation: pattern.generation.to_string(),
            population: shown.population.to_string(),
            bounds: (shown.bounds.as_ref()).map(|at| ExactBox {
                min: exact(&at.min),
                max: exact(&at.max),
                size: size_of_box(at),
            }),
            rule: pattern.rule.to_string(),
            topology: pattern
                .topology
                .surface()
                .map(|surface| surface.to_string())
                .unwrap_or_default(),
            is_background_alive: pattern.background() == Background::Live,
            plot,
            is_playing: player.is_playing,
            notch,
            work,
            can_undo: shown.can_undo,
            can_redo: shown.can_redo,
            is_saved: shown.document.revision.is_saved(),
        };
        self.post(packed(&frame, |bytes| {
            if has_dots {
                let cells = player.with_strokes(shown.scene.live_raster(&viewport));
                add_spans(&cells, held.map(|(held, cell)| held.raster_at(cell, &viewport)), bytes);
            }
        }));
        (self.picture, self.has_changed) = (Some(key), false);
        self.frames_on_the_way += 1;
    }
}
