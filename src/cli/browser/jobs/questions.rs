//! The core, the fate, the identity and the objects.

use itertools::Itertools;

use super::job::{JobContext, JobResult, PageJob};
use crate::{
    BoundingBox, Error, Fate, FateFinder, Identifier, ObjectFilter, ObjectFinder, PlacedObject,
    UBig,
    cli::{
        browser::protocol::{ListedObject, PageMessage},
        output::{Section, fate_sections, identification_sections},
    },
    report::direction,
    strings::{brief, shortened},
    viewer::{MOST_OBJECTS, brief_point, core_sight, name_of, object_near},
};

/// Of a list of objects.
const MOST_LISTED: usize = 500;

impl PageJob {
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

impl JobContext<'_> {
    fn title(&self, question: &str) -> String {
        let of = if self.shown.document.selection.is_some() { "the selection in " } else { "" };
        format!("{question} of {of}generation {}", brief(self.pattern().generation()))
    }

    fn finder(&self, generations: UBig) -> FateFinder {
        let mut finder = FateFinder::default();
        (finder.generations, finder.settings, finder.limits) =
            (generations, self.settings, self.limits.clone());
        finder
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
