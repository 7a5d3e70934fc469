//! What a mouse, a finger or the keys' cursor does to the cells, with each tool.

use serde::Deserialize;

use super::{
    camera::{Camera, Spot},
    clip::{Alteration, Clip},
    player::Player,
    request::Request,
};
use crate::{
    BoundingBox, Error, IBig, Pattern, Point,
    error::Result,
    pattern::Orientation,
    raster::{Edit, Raster, Region, Scene, Viewport},
};

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Tool {
    Pan,
    Draw,
    Erase,
    Select,
}

#[derive(Default)]
pub struct Pointer {
    place: Option<PointerPlace>,
    gesture: Option<Gesture>,
    /// Where the last selection began.
    anchor: Option<Point>,
    pub held: Option<HeldClip>,
}

enum PointerPlace {
    Spot(Spot),
    /// The keys have moved it.
    Cell(Point),
}

enum Gesture {
    /// Its last cell, and what it makes of each.
    Draw(Edit),
    /// A click that has not moved selects nothing.
    Select { from: Point, has_moved: bool },
    /// The selection is held.
    Move,
}

/// Cells that go with the pointer until they are put down.
pub struct HeldClip {
    clip: Clip,
    scene: Scene,
    /// The cell of the clip that is under the pointer.
    grip: Point,
    /// Whether it stays held, to be put down again.
    is_a_stamp: bool,
}

impl HeldClip {
    /// By its middle.
    pub fn new(clip: Clip, is_a_stamp: bool) -> Self {
        let scene = Scene::new(Pattern::of(clip.cells.clone())).ready_to_zoom();
        Self { grip: Region::from(&clip.bounds).centre(), clip, scene, is_a_stamp }
    }

    fn shift_to(&self, cell: &Point) -> Point {
        cell.minus(&self.grip)
    }

    pub fn bounds_at(&self, cell: &Point) -> BoundingBox {
        self.clip.bounds.moved(&self.shift_to(cell))
    }

    /// It moves by whole dots, so that this costs no more than the dots.
    pub fn raster_at(&self, cell: &Point, viewport: &Viewport) -> Raster {
        let (Point { x, y }, level) = (self.shift_to(cell), viewport.level);
        let corner = viewport.corner.minus(&Point::new(x >> level << level, y >> level << level));
        self.scene.live_raster(&Viewport { corner, ..*viewport })
    }
}

impl Pointer {
    /// `None` while it is off the board, and has nothing in hand.
    pub fn cell(&self, camera: &Camera) -> Option<Point> {
        (self.place.is_some() || self.held.is_some()).then(|| self.cell_or_the_middle(camera))
    }

    pub fn cell_or_the_middle(&self, camera: &Camera) -> Point {
        match &self.place {
            Some(PointerPlace::Spot(spot)) => camera.cell_at(*spot),
            Some(PointerPlace::Cell(cell)) => cell.clone(),
            None => camera.centre(),
        }
    }

    /// Whether it holds cells that a click would put down.
    pub fn is_placing(&self) -> bool {
        self.held.is_some() && self.gesture.is_none()
    }

    /// The selection that is being made.
    pub fn dragged_selection(&self, camera: &Camera) -> Option<BoundingBox> {
        let Some(Gesture::Select { from, has_moved: true }) = &self.gesture else { return None };
        Some(BoundingBox::new(from.clone(), self.cell_or_the_middle(camera)))
    }

    pub fn leave(&mut self) {
        self.place.take_if(|_| self.gesture.is_none());
    }

    pub fn move_to(&mut self, spot: Spot, camera: &Camera, player: &mut Player) {
        self.place = Some(PointerPlace::Spot(spot));
        let cell = camera.cell_at(spot);
        match &mut self.gesture {
            Some(Gesture::Draw(Edit { cell: last, is_alive })) if camera.zoom().level() == 0 => {
                player.edit(
                    line(last, &cell).map(|cell| Edit { cell, is_alive: *is_alive }).collect(),
                );
                *last = cell;
            }
            Some(Gesture::Select { from, has_moved }) => *has_moved |= *from != cell,
            _ => {}
        }
    }

    /// Moves the cursor of the keys, and keeps it on the board.
    pub fn step(&mut self, by: &Point, camera: &mut Camera) {
        let cell = self.cell_or_the_middle(camera).moved(by);
        camera.keep_in_sight(&cell);
        self.rest_on(cell);
    }

    pub fn rest_on(&mut self, cell: Point) {
        self.place = Some(PointerPlace::Cell(cell));
    }

    /// With `extends`, a selection goes from where the last one began.
    pub fn press(
        &mut self,
        tool: Tool,
        extends: bool,
        camera: &Camera,
        player: &mut Player,
    ) -> Result<()> {
        let (cell, shown) = (self.cell_or_the_middle(camera), &player.shown);
        let under =
            player.selection().filter(|at| Region::from(*at).holds(&Region::of_cell(&cell)));
        self.gesture = match (tool, under) {
            (Tool::Pan, _) => None,
            (Tool::Draw | Tool::Erase, _) if camera.zoom().level() > 0 => {
                return Err(Error::usage("the cells are too small to draw on; zoom in"));
            }
            (Tool::Draw | Tool::Erase, _) => {
                let edit = Edit { is_alive: tool == Tool::Draw && !player.is_alive(&cell), cell };
                player.edit(vec![edit.clone()]);
                Some(Gesture::Draw(edit))
            }
            (Tool::Select, Some(selection)) if !extends => {
                let clip = Clip::cut_from(&shown.scene.pattern, selection);
                self.held = Some(HeldClip { grip: cell, ..HeldClip::new(clip, false) });
                player.pause();
                Some(Gesture::Move)
            }
            (Tool::Select, _) => {
                let from = self.anchor.take().filter(|_| extends).unwrap_or(cell);
                self.anchor = Some(from.clone());
                Some(Gesture::Select { from, has_moved: extends })
            }
        };
        Ok(())
    }

    pub fn release(&mut self, camera: &Camera, player: &mut Player) {
        let (cell, selection) = (self.cell_or_the_middle(camera), self.dragged_selection(camera));
        match self.gesture.take() {
            Some(Gesture::Draw(_)) => _ = player.request(Request::EndStroke),
            Some(Gesture::Select { .. }) => player.select(selection),
            Some(Gesture::Move) => {
                if let Some(by) = self
                    .held
                    .take()
                    .map(|held| held.shift_to(&cell))
                    .filter(|by| *by != Point::default())
                {
                    player.interrupt_with(Request::Alter(Alteration::Move(by)));
                }
            }
            None => {}
        }
    }

    pub fn put_down(&mut self, camera: &Camera, player: &mut Player) {
        let (cell, Some(held)) = (self.cell_or_the_middle(camera), &self.held) else { return };
        let alteration = if held.is_a_stamp { Alteration::Stamp } else { Alteration::Paste };
        player.interrupt_with(Request::Alter(alteration(held.clip.moved(&held.shift_to(&cell)))));
        self.held.take_if(|held| !held.is_a_stamp);
    }

    /// Gives up what it holds, and a selection that is being made or moved.
    pub fn let_go(&mut self) {
        self.held = None;
        self.gesture.take_if(|gesture| !matches!(gesture, Gesture::Draw(_)));
    }

    /// Turns or flips what it holds, or else the selection.
    pub fn orient(&mut self, orientation: Orientation, player: &mut Player) {
        match (&mut self.held, &self.gesture) {
            (Some(held), None) => {
                *held = HeldClip::new(held.clip.oriented(orientation), held.is_a_stamp)
            }
            (Some(_), Some(_)) => {}
            (None, _) => _ = player.interrupt_with(Request::Alter(Alteration::Orient(orientation))),
        }
    }
}

/// The cells after `from` up to `to`, since a quick mouse skips some. None if the board has jumped.
pub fn line(from: &Point, to: &Point) -> impl Iterator<Item = Point> + use<> {
    let near = |distance: IBig| i16::try_from(distance).ok().map(f64::from);
    let (across, down) = near(&to.x - &from.x).zip(near(&to.y - &from.y)).unwrap_or_default();
    let (from, length) = (from.clone(), across.abs().max(down.abs()));
    (1..=length as i32).map(move |step| {
        let part = |distance: f64| (distance * f64::from(step) / length).round() as i32;
        from.plus(part(across), part(down))
    })
}
