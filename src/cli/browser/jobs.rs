//! What the page asks of the library, apart from steps and edits: to read, to write, to draw, and to study.

use std::{fmt::Display, path::Path, sync::Arc};

use itertools::Itertools;
use tungstenite::Bytes;

use super::protocol::{
    ExportArea, ExportKind, ExportOrder, GalleryEntry, Intent, ListedObject, PageMessage,
};
use crate::{
    BoundingBox, Builtin, Error, ErrorKind, Fate, FateFinder, Identifier, Limits, ObjectFilter,
    ObjectFinder, Pattern, PlacedObject, Settings, Topology, UBig, Universe,
    cli::{
        options::{PictureOptions, choices::format_named, picture, quantity},
        output::{Section, fate_sections, identification_sections},
    },
    error::Result,
    format::{Format, Warning, WriteOptions, write_unless_cancelled},
    raster::{Framing, Region, View},
    render::{PictureFile, PictureKind, RenderOptions, Scale, save_picture, save_plot},
    report::direction,
    source::{Found, Remark, SourceOptions},
    strings::{brief, count, excerpt, shortened},
    viewer::{
        MOST_OBJECTS, MeasuredScene, Revision, Sight, brief_point, core_sight, name_of, object_near,
    },
};

/// Of a list of objects.
const MOST_LISTED: usize = 500;

/// A clipboard would choke on the RLE of more.
const MOST_COPIED_CELLS: u32 = 50_000_000;

const NO_FILE_BY_NAME: &str =
    "the page opens no file by its name; give such a name or config to `sparselife view`";

pub struct PageJob {
    /// Shown while it runs.
    pub label: &'static str,
    /// Whether only the last of its kind is of any use.
    pub is_a_question: bool,
    pub work: Box<dyn FnOnce(JobContext) -> Result<JobResult> + Send>,
}

pub struct JobContext<'a> {
    pub shown: MeasuredScene,
    pub settings: Settings,
    pub limits: Limits,
    pub max_memory: Option<u64>,
    /// Takes the progress, in words.
    pub tell: &'a dyn Fn(String),
}

pub enum JobResult {
    Read {
        pattern: Pattern,
        name: String,
        purpose: Intent,
        remarks: Vec<Remark>,
    },
    Written {
        message: PageMessage,
        bytes: Vec<u8>,
        warnings: Vec<Warning>,
        saved: Option<Arc<Revision>>,
    },
    Message(PageMessage),
    Core(Sight),
    Hit(Option<PlacedObject>, UBig),
    Objects {
        message: PageMessage,
        objects: Vec<PlacedObject>,
        generation: UBig,
    },
}

impl JobContext<'_> {
    fn pattern(&self) -> &Pattern {
        &self.shown.scene.pattern
    }

    /// The selected cells alone, or else the whole pattern.
    fn subject(&self) -> Pattern {
        match &self.shown.document.selection {
            Some(selection) => self.pattern().crop(selection).with_notes(Default::default()),
            None => self.pattern().clone(),
        }
    }

    fn title(&self, question: &str) -> String {
        let of = if self.shown.document.selection.is_some() { "the selection in " } else { "" };
        format!("{question} of {of}generation {}", brief(self.pattern().generation()))
    }

    fn has_come_to(&self, generation: &UBig) {
        (self.tell)(format!("generation {}", brief(generation)));
    }

    fn finder(&self, generations: UBig) -> FateFinder {
        let mut finder = FateFinder::default();
        (finder.generations, finder.settings, finder.limits) =
            (generations, self.settings, self.limits.clone());
        finder
    }

    fn written(
        &self,
        pattern: &Pattern,
        format: Format,
        is_gzipped: bool,
    ) -> Result<(Vec<u8>, Vec<Warning>)> {
        let (options, mut bytes) =
            (WriteOptions { memory: self.max_memory, ..WriteOptions::new(format) }, Vec::new());
        let token = self.limits.cancel.clone().unwrap_or_default();
        let warnings = write_unless_cancelled(pattern, &options, is_gzipped, &mut bytes, &token);
        Ok((
            bytes,
            warnings.map_err(|error| {
                Error::new(ErrorKind::Write, format!("cannot write {format}: {error}"))
            })?,
        ))
    }
}

/// What the user has typed into a field, with the command's words for a fault.
pub fn typed<T, E: Display>(
    field: &str,
    text: &str,
    parse: impl FnOnce(&str) -> Result<T, E>,
) -> Result<T> {
    parse(text.trim()).map_err(|fault| {
        Error::usage(format!("invalid value {} for {field}: {fault}", excerpt(text)))
    })
}

impl PageJob {
    fn new(
        label: &'static str,
        work: impl FnOnce(JobContext) -> Result<JobResult> + Send + 'static,
    ) -> Self {
        Self { label, is_a_question: false, work: Box::new(work) }
    }

    fn question(
        label: &'static str,
        work: impl FnOnce(JobContext) -> Result<JobResult> + Send + 'static,
    ) -> Self {
        Self { is_a_question: true, ..Self::new(label, work) }
    }

    /// With no `file`, the name is that of a built-in pattern, an object or a soup.
    pub fn read(name: String, file: Option<Bytes>, seed: Option<u64>, purpose: Intent) -> Self {
        Self::question("Reading", move |JobContext { max_memory, .. }| {
            let seed = seed.filter(|_| name.starts_with("soup:") && !name.contains('/'));
            // A grid does not go with the cells.
            let topology = (purpose != Intent::Open).then_some(Topology::Plane);
            let options = SourceOptions {
                seed,
                topology,
                max_memory,
                opens_no_file: true,
                ..Default::default()
            };
            let (name, mut remarks) = (shortened(name.trim(), 1000), Vec::new());
            let Found { pattern, .. } = match file {
                Some(file) => {
                    options.read(&file[..], Path::new(&name), &mut |remark| remarks.push(remark))
                }
                None => options.find(Path::new(&name), &mut |remark| remarks.push(remark)),
            }
            .map_err(|error| {
                match error.unread.as_ref().is_some_and(|at| at.is_of_an_unknown_name()) {
                    true => error.with_note(NO_FILE_BY_NAME.to_owned()),
                    false => error,
                }
            })?;
            let name = seed.map_or(name.clone(), |seed| format!("{name} --seed {seed}"));
            Ok(JobResult::Read { pattern, name, purpose, remarks })
        })
    }

    pub fn gallery() -> Self {
        let entry = |builtin: Builtin| {
            let pattern = builtin.pattern();
            let corner = pattern.bounding_box().map(|bounds| bounds.min).unwrap_or_default();
            let cells = pattern.cells().map(|cell| cell.minus(&corner)).collect();
            GalleryEntry { name: builtin.name(), description: builtin.description(), cells }
        };
        Self::question("Reading the gallery", move |_| {
            Ok(JobResult::Message(PageMessage::Gallery {
                patterns: Builtin::all().map(entry).collect(),
            }))
        })
    }

    /// The format is named by its extension.
    pub fn save(extension: String, is_gzipped: bool) -> Result<Self> {
        let format = typed("the format", &extension, format_named)?;
        Ok(Self::new("Saving", move |context| {
            let (bytes, warnings) = context.written(context.pattern(), format, is_gzipped)?;
            let message =
                PageMessage::File { extension: extension + if is_gzipped { ".gz" } else { "" } };
            Ok(JobResult::Written {
                message,
                bytes,
                warnings,
                saved: Some(context.shown.document.revision),
            })
        }))
    }

    pub fn copy() -> Self {
        Self::question("Copying", |context| {
            let pattern = context.subject();
            // Golly pastes that too.
            let is_vast = pattern.population() > MOST_COPIED_CELLS.into();
            let (bytes, warnings) = context.written(
                &pattern,
                if is_vast { Format::Macrocell } else { Format::Rle },
                false,
            )?;
            Ok(JobResult::Written { message: PageMessage::Copied, bytes, warnings, saved: None })
        })
    }

    pub fn export(order: ExportOrder, in_sight: Region) -> Result<Self> {
        let ExportOrder { kind, area, .. } = order;
        let looks = PictureOptions {
            size: Some(typed("the size", &order.size, picture::size)?),
            theme: Some(typed("the theme", &order.theme, picture::theme_named)?),
            margin: None,
            cell_size: None,
            no_grid_lines: false,
            label: false,
        };
        looks.check(true)?;
        let mut run = RenderOptions::default();
        if kind == ExportKind::Gif {
            run.loops = order.generations.trim().is_empty();
            run.generations = if run.loops {
                UBig::ZERO
            } else {
                typed("the generations", &order.generations, count)?
            };
            run.every =
                Some(typed("the generations a frame", &order.every, quantity::positive_count)?);
            run.delay = typed("the delay", &order.delay, quantity::delay)?;
            if run.delay > picture::LONGEST_GIF_DELAY {
                return Err(Error::usage("the delay of a GIF is limited to 655s"));
            }
        }
        Ok(Self::new("Drawing", move |context| {
            let (pattern, document, limits) =
                (context.pattern(), &context.shown.document, context.limits.clone());
            let region = match (area, &document.selection) {
                (ExportArea::View, _) => Some(in_sight),
                (ExportArea::Selection, Some(selection)) => Some(selection.into()),
                _ => None,
            };
            let view = region.map(|Region { corner, width, height }| View {
                corner: Some(corner),
                width,
                height,
            });
            let core = (area == ExportArea::Core).then(|| limits.clone());
            let framing = Framing { view, follows: false, topology: pattern.topology, core };
            let RenderOptions { generations, every, loops, delay, .. } = run;
            let (settings, usual) = (context.settings, looks.for_the_library(&framing));
            let mut options =
                RenderOptions { generations, every, loops, delay, settings, limits, ..usual };
            let file = PictureFile::in_memory(
                match kind {
                    ExportKind::Png | ExportKind::Plot => PictureKind::Png,
                    ExportKind::Svg => PictureKind::Svg,
                    ExportKind::Gif => PictureKind::Gif,
                },
                options.limits.memory / 2,
            );
            let progress = &mut |now: &Universe| context.has_come_to(now.generation());
            if kind == ExportKind::Plot {
                options.generations = pattern.generation() - document.revision.generation();
                save_plot(&document.revision.pattern, &options, Scale::Linear, &file, progress)?;
            } else {
                save_picture(pattern, &options, &file, progress)?;
            }
            let message = PageMessage::File { extension: file.kind.to_string() };
            Ok(JobResult::Written {
                message,
                bytes: file.into_bytes(),
                warnings: Vec::new(),
                saved: None,
            })
        }))
    }

    pub fn core() -> Self {
        Self::question("Finding the core", |context| {
            core_sight(context.pattern(), &context.limits).map(JobResult::Core)
        })
    }

    pub fn object_near(within: BoundingBox) -> Self {
        Self::question("Looking", |context| {
            let object = object_near(context.pattern(), within, &context.limits)?;
            Ok(JobResult::Hit(object, context.pattern().generation.clone()))
        })
    }

    pub fn fate(generations: UBig) -> Self {
        Self::question("Finding the fate", |context| {
            let (pattern, mut finder) = (context.subject(), context.finder(generations));
            let fate =
                finder.find_with_progress(&pattern, |now| context.has_come_to(now.generation()))?;
            Ok(facts(&context, "Fate", fate_sections(&fate, &pattern), &fate))
        })
    }

    pub fn identify(generations: UBig) -> Self {
        Self::question("Identifying", |context| {
            let pattern = context.subject();
            let mut identifier =
                Identifier { finder: context.finder(generations), ..Identifier::default() };
            let found =
                identifier.identify_with_progress(&pattern, |now| context.has_come_to(now))?;
            Ok(facts(&context, "Identity", identification_sections(&found, &pattern), &found.fate))
        })
    }

    pub fn objects(only: Option<ObjectFilter>) -> Self {
        Self::question("Finding the objects", |context| {
            let (within, limits) =
                (context.shown.document.selection.clone(), context.limits.clone());
            let finder = ObjectFinder { only: Vec::from_iter(only), within, limits, each: false };
            let mut found =
                finder.find(context.pattern()).map_err(Error::of_a_survey)?.take(MOST_OBJECTS);
            let objects = Vec::from_iter(found.by_ref().take(MOST_LISTED));
            let count = match objects.len() + found.count() {
                MOST_OBJECTS => format!("the first {MOST_LISTED} of {MOST_OBJECTS} or more"),
                count if count > MOST_LISTED => format!("the first {MOST_LISTED} of {count}"),
                count => count.to_string(),
            };
            let title = format!("{}: {count}", context.title("Objects"));
            let message =
                PageMessage::Objects { title, objects: objects.iter().map(listed).collect() };
            Ok(JobResult::Objects {
                message,
                objects,
                generation: context.pattern().generation.clone(),
            })
        })
    }
}

fn facts(
    context: &JobContext,
    question: &str,
    mut sections: Vec<Section>,
    fate: &Fate,
) -> JobResult {
    // That advice is of the command's options.
    if let Some(Section::Fields(fields)) = sections.first_mut() {
        fields.retain(|(name, _)| *name != "to go on");
    }
    // The rest of the pattern may do otherwise.
    let settles_at =
        fate.settles_at.as_ref().filter(|_| context.shown.document.selection.is_none());
    JobResult::Message(PageMessage::Facts {
        title: context.title(question),
        sections,
        settles_at: settles_at.map(UBig::to_string),
    })
}

fn listed(object: &PlacedObject) -> ListedObject {
    let bounds = &object.bounding_box;
    let details = [
        object
            .apgcode
            .as_ref()
            .filter(|code| code.name().is_none())
            .map(|code| shortened(&code.to_string(), 40)),
        object
            .period
            .is_none()
            .then(|| format!("{}×{}", brief(&bounds.width()), brief(&bounds.height()))),
        object
            .period
            .as_ref()
            .filter(|period| !period.is_one())
            .map(|period| format!("period {}", brief(period))),
        object.displacement.as_ref().map(direction),
        object
            .every
            .as_ref()
            .map(|every| format!("first of {} every {}", brief(&object.count), brief(every))),
    ];
    ListedObject {
        name: name_of(object),
        place: brief_point(&bounds.min),
        details: details.iter().flatten().join(", "),
    }
}
