//! A camera, and what it follows. A terminal has one pane, and so has each tab of a browser.

use super::{
    camera::{BoardSize, Camera},
    tour::name_of,
    worker::MeasuredScene,
};
use crate::{BoundingBox, IBig, Pattern, PlacedObject, Point, UBig, raster::Region};

/// A larger ship is not looked for where it should be.
const MOST_CHECKED_CELLS: usize = 1 << 20;

#[derive(Clone)]
pub struct Pane {
    pub camera: Camera,
    pub followed: Option<Followed>,
}

#[derive(Clone)]
pub enum Followed {
    /// The middle of the bounding box.
    Pattern,
    Ship(Box<FollowedShip>),
}

#[derive(Clone)]
pub struct FollowedShip {
    pub name: String,
    /// Where it was in this generation.
    bounds: BoundingBox,
    generation: UBig,
    displacement: Point,
    period: UBig,
}

impl FollowedShip {
    /// The camera glides at the ship's mean speed, and so does not shake with its phases. `None` if nothing lives there.
    fn watched_by(&self, camera: &Camera, pattern: &Pattern) -> Option<Camera> {
        let (mut camera, age) =
            (camera.clone(), IBig::from(pattern.generation.clone()) - &self.generation);
        let start = Region::from(&self.bounds);
        camera.centre_on(&start);
        camera.move_by(
            &Point::new(&self.displacement.x * &age, &self.displacement.y * &age),
            &self.period,
        );
        let unwrapped = camera.centre();
        camera.move_by(&pattern.on_grid(unwrapped.clone()).minus(&unwrapped), &UBig::ONE);

        let around = self.bounds.moved(&camera.centre().minus(&start.centre())).widened(2);
        let area = usize::try_from(around.width() * around.height()).ok();
        let Some(area) = area.filter(|&area| area <= MOST_CHECKED_CELLS) else {
            return Some(camera);
        };
        let mut cells = vec![false; area];
        pattern.read_cells(&around.min, around.width().try_into().ok()?, &mut cells);
        cells.contains(&true).then_some(camera)
    }
}

impl Pane {
    pub fn new(camera: Camera) -> Self {
        Self { camera, followed: None }
    }

    /// A finite grid, if its cells can still be told apart; or else the live cells.
    pub fn fit(&mut self, shown: &MeasuredScene) {
        self.followed.take_if(|followed| matches!(followed, Followed::Ship(_)));
        let (live, normal) = (shown.live_region(), self.camera.normal_zoom());
        if let Some(grid) =
            shown.grid_region().filter(|_| self.followed.is_none() || live.is_none())
        {
            self.camera.fit(&grid, normal);
            if self.camera.zoom().level() == 0 || live.is_none() {
                return;
            }
        }
        self.camera.fit(&live.unwrap_or_default(), normal);
    }

    pub fn show(&mut self, bounds: &BoundingBox) {
        self.followed = None;
        self.camera.fit(&Region::from(bounds), self.camera.normal_zoom());
    }

    /// Puts a cell in the middle.
    pub fn go_to(&mut self, cell: &Point) {
        self.followed = None;
        self.camera.centre_on(&Region::of_cell(cell));
    }

    pub fn follow_or_stay(&mut self, shown: &MeasuredScene) {
        self.followed = self.followed.is_none().then_some(Followed::Pattern);
        if let Some(region) = shown.live_region().filter(|_| self.followed.is_some()) {
            self.camera.centre_on(&region);
        }
    }

    /// An object of this generation, if it is a ship.
    pub fn follow(&mut self, object: &PlacedObject, generation: &UBig) {
        if let (Some(displacement), Some(period)) =
            (object.displacement.clone(), object.period.clone())
        {
            let (name, bounds, generation) =
                (name_of(object), object.bounding_box.clone(), generation.clone());
            self.followed = Some(Followed::Ship(Box::new(FollowedShip {
                name,
                bounds,
                generation,
                displacement,
                period,
            })));
        }
    }

    /// Keeps up with a new scene, and gives the name of a ship that it has lost. Following zooms out with a
    /// pattern that was whole on the board, and not otherwise.
    pub fn keep_up(&mut self, before: &MeasuredScene, shown: &MeasuredScene) -> Option<String> {
        match (self.followed.as_ref()?, shown.live_region()) {
            (Followed::Ship(ship), _) => {
                match ship.watched_by(&self.camera, &shown.scene.pattern) {
                    Some(camera) => self.camera = camera,
                    None => {
                        let name = ship.name.clone();
                        self.followed = None;
                        return Some(name);
                    }
                }
            }
            (Followed::Pattern, None) => {}
            (Followed::Pattern, Some(region)) => {
                match before.live_region().is_none_or(|at| self.camera.shows(&at)) {
                    true => self.camera.fit(&region, self.camera.zoom()),
                    false => self.camera.centre_on(&region),
                }
            }
        }
        None
    }

    /// What was whole on the board stays whole.
    pub fn resize(&mut self, size: BoardSize, shown: &MeasuredScene) {
        if size == self.camera.size {
            return;
        }
        let mut regions = shown.grid_region().into_iter().chain(shown.live_region());
        let whole = regions.find(|region| self.camera.shows(region));
        self.camera.size = size;
        if let Some(region) = whole.filter(|region| !self.camera.shows(region)) {
            self.camera.fit(&region, self.camera.zoom());
        }
    }
}
