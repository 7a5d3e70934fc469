//! What each order of the page does.

use tungstenite::Bytes;

use super::{
    jobs::{PageJob, typed},
    protocol::{PageOrder, Tone},
    tab::Tab,
};
use crate::{
    Axis, BoundingBox, IBig, Pattern, Point, Topology, UBig,
    base::RuleString,
    error::Result,
    pattern::Orientation,
    strings::count,
    viewer::{
        Alteration, BoardSize, PlaySpeed, Player, Request, RequestId, Tool, Zoom, cell_named,
        describe, generation_named,
    },
};

/// In pixels. No screen is larger, and a frame's memory grows with it.
const LONGEST_SIDE: u16 = 8192;

/// How near to an object a click must come, in pixels.
const REACH: f64 = 12.0;

/// A stride of 2^1000.
const FASTEST_NOTCH: u16 = 1006;

/// What all tabs share.
pub struct Transport {
    pub player: Player,
    pub notch: u16,
    /// The last jump to a generation.
    pub jump: Option<JumpOrder>,
}

pub struct JumpOrder {
    pub id: RequestId,
    pub to: UBig,
    /// Whether the tabs then show the whole pattern.
    pub ends_with_a_fit: bool,
}

impl Transport {
    pub fn go_to(&mut self, to: UBig, ends_with_a_fit: bool) {
        let id = self.player.interrupt_with(Request::GoTo(to.clone()));
        self.jump = Some(JumpOrder { id, to, ends_with_a_fit });
    }
}

/// Gives the job that is left to do, if any.
pub fn obey(
    order: PageOrder,
    file: Bytes,
    tab: &mut Tab,
    transport: &mut Transport,
) -> Result<Option<PageJob>> {
    let (pane, pointer, player) = (&mut tab.pane, &mut tab.pointer, &mut transport.player);
    let stride = |by_stride| if by_stride { player.speed.stride.clone() } else { UBig::ONE };
    let search = |generations: &str| typed("the generations to search", generations, count);
    match order {
        PageOrder::Drawn => tab.frames_on_the_way = tab.frames_on_the_way.saturating_sub(1),
        PageOrder::Hidden { is_hidden } => tab.is_hidden = is_hidden,
        PageOrder::Resize { width, height } => {
            let [width, height] = [width, height].map(|side| side.clamp(1, LONGEST_SIDE).into());
            pane.resize(BoardSize { width, height }, &player.shown);
            tab.has_a_size = true;
        }
        PageOrder::Pan { by } => {
            pane.camera.pan(by);
            (pane.followed, tab.moves) = (None, tab.moves.wrapping_add(1));
        }
        PageOrder::ZoomBy { doublings, about } => {
            match pane.followed {
                Some(_) => pane.camera.zoom_by(doublings),
                None => pane.camera.zoom_about(about, doublings),
            }
            tab.moves = tab.moves.wrapping_add(1);
        }
        PageOrder::ZoomTo { zoom } => pane.camera.set_zoom(Zoom(zoom)),
        PageOrder::Fit => pane.fit(&player.shown),
        PageOrder::FitTheSelection => {
            player.selection().into_iter().for_each(|bounds| pane.show(bounds))
        }
        PageOrder::Follow => pane.follow_or_stay(&player.shown),
        PageOrder::Look { cell } => {
            let cell = typed("the cell", &cell, cell_named)?;
            let words = player.describe_the_middle(&cell);
            pane.go_to(&cell);
            pointer.rest_on(cell.clone());
            tab.marked = Some(BoundingBox::new(cell.clone(), cell));
            tab.say(Tone::Note, words);
        }

        PageOrder::Point { at } => pointer.move_to(at, &pane.camera, player),
        PageOrder::Leave => pointer.leave(),
        PageOrder::Press { .. } | PageOrder::Click { .. } if pointer.is_placing() => {
            pane.followed = None;
            pointer.put_down(&pane.camera, player);
        }
        PageOrder::Click { tool: Tool::Pan, .. } => {
            let (cell, zoom) = (pointer.cell_or_the_middle(&pane.camera), pane.camera.zoom());
            let reach = IBig::from((REACH / zoom.dot_size()).ceil() as u8) << zoom.level();
            return Ok(Some(PageJob::object_near(
                BoundingBox::new(cell.clone(), cell).widened(reach),
            )));
        }
        PageOrder::Press { tool, extends } | PageOrder::Click { tool, extends } => {
            pane.followed = None;
            pointer.press(tool, extends, &pane.camera, player)?;
            if matches!(order, PageOrder::Click { .. }) {
                pointer.release(&pane.camera, player);
            }
        }
        PageOrder::Release => pointer.release(&pane.camera, player),
        PageOrder::Nudge { x, y, moves_the_selection: true } => {
            alter(player, Alteration::Move(Point::new(x, y)))
        }
        PageOrder::Nudge { x, y, .. } => pointer.step(&Point::new(x, y), &mut pane.camera),
        PageOrder::LetGo => pointer.let_go(),

        PageOrder::Play => player.play_or_pause(),
        PageOrder::Step { by_stride } => player.step(Request::GoOn(stride(by_stride))),
        PageOrder::Back { by_stride } => player.step(Request::GoBack(stride(by_stride))),
        PageOrder::Restart => _ = player.interrupt_with(Request::Restart),
        PageOrder::GoTo { generation } => {
            let to = typed("the generation", &generation, |text| {
                generation_named(text, player.generation())
            })?;
            transport.go_to(to, false);
        }
        PageOrder::Speed { notch } => {
            transport.notch = notch.min(FASTEST_NOTCH);
            player.change_speed(|speed| *speed = PlaySpeed::at_notch(transport.notch));
        }
        PageOrder::Cancel => player.pause(),

        PageOrder::Undo => _ = player.interrupt_with(Request::Undo),
        PageOrder::Redo => _ = player.interrupt_with(Request::Redo),
        PageOrder::SelectAll => _ = player.request(Request::SelectAll),
        PageOrder::Deselect => player.select(None),
        PageOrder::Clear => alter(player, Alteration::Clear),
        PageOrder::ClearOutside => alter(player, Alteration::ClearOutside),
        PageOrder::Turn { clockwise } => {
            pointer
                .orient(Orientation { flip: None, turns: if clockwise { 1 } else { 3 } }, player);
            tab.picture = None;
        }
        PageOrder::Flip { left_and_right } => {
            pointer.orient(
                Orientation {
                    flip: Some(if left_and_right { Axis::X } else { Axis::Y }),
                    turns: 0,
                },
                player,
            );
            tab.picture = None;
        }
        PageOrder::Rule { rule, grid } => {
            let RuleString { rule, topology } = typed("the rule", &rule, str::parse)?;
            let grid = if grid.trim().is_empty() {
                Topology::Plane
            } else {
                typed("the grid", &grid, str::parse)?
            };
            player.interrupt_with(Request::Rule(RuleString {
                rule,
                topology: topology.or(Some(grid)),
            }));
        }
        PageOrder::New => {
            let pattern = Pattern::new().with_rule(player.shown.scene.pattern.rule).into();
            player.interrupt_with(Request::Open { pattern, name: "untitled".to_owned() });
        }

        PageOrder::Take { name, seed, purpose } => {
            return Ok(Some(PageJob::read(name, None, Some(seed.into()), purpose)));
        }
        PageOrder::Read { name, purpose } => {
            return Ok(Some(PageJob::read(name, Some(file), None, purpose)));
        }
        PageOrder::Gallery => return Ok(Some(PageJob::gallery())),
        PageOrder::Save { stem, format, is_gzipped } => {
            return PageJob::save(&stem, &format, is_gzipped).map(Some);
        }
        PageOrder::Copy => return Ok(Some(PageJob::copy())),
        PageOrder::Export(order) => {
            return PageJob::export(order, pane.camera.viewport().region()).map(Some);
        }

        PageOrder::Core => return Ok(Some(PageJob::core())),
        PageOrder::Fate { generations } => return Ok(Some(PageJob::fate(search(&generations)?))),
        PageOrder::Identify { generations } => {
            return Ok(Some(PageJob::identify(search(&generations)?)));
        }
        PageOrder::Objects { only, generation } => {
            let only = (!only.trim().is_empty())
                .then(|| typed("the objects", &only, str::parse))
                .transpose()?;
            if let Some(generation) = generation {
                transport.go_to(typed("the generation", &generation, count)?, true);
            }
            return Ok(Some(PageJob::objects(only)));
        }
        PageOrder::Visit { index } => visit(index, tab, player),
    }
    Ok(None)
}

fn alter(player: &mut Player, alteration: Alteration) {
    player.interrupt_with(Request::Alter(alteration));
}

/// A ship is sought where it has flown to since it was listed.
fn visit(index: usize, tab: &mut Tab, player: &Player) {
    let Some(object) = &tab.objects.get(index).cloned() else { return };
    tab.pane.show(&object.bounding_box);
    let lost = tab.point_out(object, &tab.listed_at.clone(), &player.shown);
    tab.say(
        Tone::Note,
        lost.map_or_else(|| describe(object), |name| format!("the {name} has gone")),
    );
}
