//! Which cells the board shows, and how large.
//!
//! A board is measured in pixels, and in a terminal those are the dots of braille. Places on the plane are exact
//! integers, in *fine* units of a small part of a cell, so the camera is as steady at 10^30 as at the origin.

use dashu_int::ops::DivEuclid;

use super::zoom::{SIZE_BITS, Zoom};
use crate::{
    IBig, Point, UBig,
    raster::{Region, Viewport},
};

const FINE_BITS: usize = 16;

/// A spot is taken to 2^-8 pixels.
const SPOT_BITS: usize = 8;

/// A spot that is further off the board is given as this far.
const FAR_OFF: i32 = 1 << 20;

/// What the board is shown on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Medium {
    Terminal,
    Browser,
}

/// In pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct BoardSize {
    pub width: u32,
    pub height: u32,
}

/// In pixels from the board's top left corner.
#[derive(Clone, Copy, Debug, Default, serde::Deserialize)]
pub struct Spot {
    pub x: f64,
    pub y: f64,
}

#[derive(Clone, Debug)]
pub struct Camera {
    /// In fine units.
    middle: Point,
    zoom: Zoom,
    pub size: BoardSize,
    medium: Medium,
}

impl Camera {
    pub fn new(medium: Medium, size: BoardSize) -> Self {
        let camera = Self { middle: Point::default(), zoom: Zoom(0.0), size, medium };
        Self { zoom: camera.normal_zoom(), ..camera }
    }

    pub fn zoom(&self) -> Zoom {
        self.zoom
    }

    /// That at which a small pattern is shown.
    pub fn normal_zoom(&self) -> Zoom {
        Zoom(if self.medium == Medium::Terminal { 2.0 } else { 5.0 })
    }

    pub fn closest_zoom(&self) -> Zoom {
        Zoom(self.normal_zoom().0 + 2.0)
    }

    pub fn set_zoom(&mut self, Zoom(zoom): Zoom) {
        self.zoom = Zoom(zoom.clamp(Zoom::FURTHEST.0, self.closest_zoom().0));
    }

    pub fn zoom_by(&mut self, doublings: f64) {
        self.set_zoom(Zoom(self.zoom.0 + doublings));
    }

    /// What is under the spot stays there.
    pub fn zoom_about(&mut self, Spot { x, y }: Spot, doublings: f64) {
        let [width, height] = [self.size.width, self.size.height].map(|side| f64::from(side / 2));
        self.pan(Spot { x: x - width, y: y - height });
        self.zoom_by(doublings);
        let back = self.fine_point(&Point::default(), Spot { x: x - width, y: y - height });
        self.middle = self.middle.minus(&back);
    }

    /// The steps in which the picture moves: in a terminal, the fewest characters that hold whole dots.
    pub fn grain(&self) -> BoardSize {
        let dot = self.zoom.dot_size() as u32;
        match self.medium {
            Medium::Terminal => BoardSize { width: dot.max(2), height: dot.max(4) },
            Medium::Browser => BoardSize { width: 1, height: 1 },
        }
    }

    /// The pixel, counted from the plane's origin, that holds a fine place.
    fn pixel_of(&self, fine: &IBig) -> IBig {
        (fine * self.zoom.exact_dot_size()) >> (self.zoom.level() + SIZE_BITS + FINE_BITS)
    }

    /// The fine place of a spot, on a board whose corner is at this pixel of the plane.
    fn fine_point(&self, corner: &Point, spot: Spot) -> Point {
        let fine = |corner: &IBig, spot: f64| {
            let parts = (corner << SPOT_BITS) + (spot * f64::from(1 << SPOT_BITS)).round() as i32;
            (parts << (self.zoom.level() + SIZE_BITS + FINE_BITS - SPOT_BITS))
                .div_euclid(IBig::from(self.zoom.exact_dot_size()))
        };
        Point::new(fine(&corner.x, spot.x), fine(&corner.y, spot.y))
    }

    /// The pixel of the plane at the board's corner. Grains have a corner at (0, 0), so that panning moves the
    /// picture and never changes it.
    fn corner(&self) -> Point {
        let first = |middle: &IBig, side: u32, grain: u32| {
            (self.pixel_of(middle).div_euclid(IBig::from(grain)) - side / grain / 2) * grain
        };
        let (size, grain) = (self.size, self.grain());
        Point::new(
            first(&self.middle.x, size.width, grain.width),
            first(&self.middle.y, size.height, grain.height),
        )
    }

    pub fn cell_at(&self, spot: Spot) -> Point {
        whole_cell(&self.fine_point(&self.corner(), spot))
    }

    /// Of a cell's top left corner, on the board or off it.
    pub fn spot_of(&self, cell: &Point) -> Spot {
        let (corner, far) = (self.corner(), IBig::from(FAR_OFF) << SPOT_BITS);
        let place = |cell: &IBig, corner: &IBig| {
            let parts = self.pixel_of(&(cell << (FINE_BITS + SPOT_BITS))) - (corner << SPOT_BITS);
            parts.clamp(-&far, far.clone()).to_f64().value() / f64::from(1 << SPOT_BITS)
        };
        Spot { x: place(&cell.x, &corner.x), y: place(&cell.y, &corner.y) }
    }

    /// With the dots and the grains that the board's edge cuts.
    pub fn viewport(&self) -> Viewport {
        let (Point { x, y }, grain, level) = (self.corner(), self.grain(), self.zoom.level());
        let dot_of =
            |pixel: IBig| (pixel << SIZE_BITS).div_euclid(IBig::from(self.zoom.exact_dot_size()));
        let dots = |corner: IBig, side: u32| {
            let (first, end) = (dot_of(corner.clone()), -dot_of(-(corner + side)));
            (&first << level, usize::try_from(end - first).expect("a dot is a pixel or more"))
        };
        let (left, columns) = dots(x, self.size.width.next_multiple_of(grain.width));
        let (top, rows) = dots(y, self.size.height.next_multiple_of(grain.height));
        Viewport { corner: Point::new(left, top), columns, rows, level }
    }

    pub fn shows(&self, region: &Region) -> bool {
        self.shows_with_a_margin(region, BoardSize::default())
    }

    fn shows_with_a_margin(&self, region: &Region, margin: BoardSize) -> bool {
        let (corner, size, grain) = (self.corner(), self.size, self.grain());
        let fits = |first: &IBig, length: &UBig, corner: &IBig, side: u32, margin: u32| {
            let start = self.pixel_of(&(first << FINE_BITS)) - corner;
            let end = -self.pixel_of(&(-(first + length) << FINE_BITS)) - corner;
            start >= margin.into() && end <= (side - margin).into()
        };
        fits(
            &region.corner.x,
            &region.width,
            &corner.x,
            size.width - size.width % grain.width,
            margin.width,
        ) && fits(
            &region.corner.y,
            &region.height,
            &corner.y,
            size.height - size.height % grain.height,
            margin.height,
        )
    }

    /// The cell in the middle.
    pub fn centre(&self) -> Point {
        whole_cell(&self.middle)
    }

    pub fn centre_on(&mut self, Region { corner, width, height }: &Region) {
        self.middle = fine(corner).plus(width << (FINE_BITS - 1), height << (FINE_BITS - 1));
    }

    /// Centres a cell, unless it shows already.
    pub fn keep_in_sight(&mut self, cell: &Point) {
        let cell = Region::of_cell(cell);
        if !self.shows(&cell) {
            self.centre_on(&cell);
        }
    }

    /// By a part of so many cells.
    pub fn move_by(&mut self, cells: &Point, parts: &UBig) {
        let Point { x, y } = fine(cells);
        self.middle = self.middle.plus(x / parts, y / parts);
    }

    /// By as far as the spot is from the corner.
    pub fn pan(&mut self, by: Spot) {
        self.middle = self.middle.moved(&self.fine_point(&Point::default(), by));
    }

    /// Moves so that a cell comes to a spot.
    pub fn put(&mut self, cell: &Point, spot: Spot) {
        self.move_by(&cell.minus(&self.cell_at(spot)), &UBig::ONE);
    }

    /// Centres a region, and zooms out from `closest` until it shows whole.
    pub fn fit(&mut self, region: &Region, closest: Zoom) {
        self.centre_on(region);
        self.set_zoom(closest);
        let longer = (&region.width).max(&region.height).max(&UBig::ONE).ilog(&2u8.into());
        // No board has 2^20 dots a side, and one that is too small for any region must not hold this up.
        if longer > 20 + closest.level() {
            self.set_zoom(Zoom(20.0 - longer as f64));
        }
        let margin = match self.medium {
            Medium::Terminal => BoardSize::default(),
            // The tools lie over the side and the top of the board.
            Medium::Browser => BoardSize {
                width: (self.size.width / 8).min(80),
                height: (self.size.height / 10).min(64),
            },
        };
        while !self.shows_with_a_margin(region, margin)
            && self.zoom.level() <= longer
            && self.zoom > Zoom::FURTHEST
        {
            self.set_zoom(match (self.medium, self.zoom.dot_size()) {
                (Medium::Terminal, _) => Zoom(self.zoom.0 - 1.0),
                // Cells of whole pixels are all of one size.
                (Medium::Browser, size) if size > 2.0 => Zoom((size.ceil() - 1.0).log2()),
                (Medium::Browser, _) => Zoom(self.zoom.0 - 0.125),
            });
        }
    }
}

fn fine(Point { x, y }: &Point) -> Point {
    Point::new(x << FINE_BITS, y << FINE_BITS)
}

fn whole_cell(Point { x, y }: &Point) -> Point {
    Point::new(x >> FINE_BITS, y >> FINE_BITS)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn far_camera() -> Camera {
        let mut camera = Camera::new(Medium::Browser, BoardSize { width: 1001, height: 700 });
        let far = IBig::from(10).pow(30);
        camera.centre_on(&Region::of_cell(&Point::new(far.clone(), -far)));
        camera
    }

    #[test]
    fn zooming_out_and_in_again_comes_back_to_the_same_cell() {
        let (mut camera, spot) = (far_camera(), Spot { x: 123.5, y: 600.5 });
        let before = camera.cell_at(spot);
        for doublings in [-0.37, 0.37] {
            (0..400).for_each(|_| camera.zoom_about(spot, doublings));
        }
        assert_eq!((camera.cell_at(spot), camera.zoom().dot_size()), (before, 32.0));
    }

    #[test]
    fn the_viewport_covers_the_board_at_any_zoom() {
        let mut camera = far_camera();
        for _ in 0..400 {
            camera.zoom_about(Spot { x: 7.0, y: 9.0 }, -0.29);
            let (viewport, size) = (camera.viewport(), camera.zoom().dot_size());
            let Spot { x, y } = camera.spot_of(&viewport.corner);
            for (start, dots, side) in [(x, viewport.columns, 1001.0), (y, viewport.rows, 700.0)] {
                let past = start + dots as f64 * size - side;
                assert!(
                    (-size..=0.0).contains(&start) && (-0.01..size).contains(&past),
                    "{camera:?}"
                );
            }
        }
    }
}
