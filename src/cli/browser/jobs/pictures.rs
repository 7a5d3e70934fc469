//! Pictures, animations and plots for the page to download.

use super::job::{JobResult, PageJob, typed};
use crate::{
    Error, UBig, Universe,
    cli::{
        browser::protocol::{ExportArea, ExportKind, ExportOrder, PageMessage},
        options::{PictureOptions, picture, quantity},
    },
    error::Result,
    raster::{Framing, Region, View},
    render::{PictureFile, PictureKind, RenderOptions, Scale, save_picture, save_plot},
    strings::count,
};

impl PageJob {
    pub fn export(order: ExportOrder, in_sight: Region) -> Result<Self> {
        let ExportOrder { stem, kind, area, .. } = order;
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
            let delay = typed("the delay", &order.delay, quantity::delay)?;
            run.delay = picture::gif_delay(delay).map_err(Error::usage)?;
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
                context.room_for_a_file(),
            );
            let progress = &mut |now: &Universe| context.has_come_to(now.generation());
            if kind == ExportKind::Plot {
                options.generations = pattern.generation() - document.revision.generation();
                save_plot(&document.revision.pattern, &options, Scale::Linear, &file, progress)?;
            } else {
                save_picture(pattern, &options, &file, progress)?;
            }
            let message = PageMessage::File { name: format!("{stem}.{}", file.kind) };
            Ok(JobResult::Written {
                message,
                bytes: file.into_bytes(),
                warnings: Vec::new(),
                saved: None,
            })
        }))
    }
}
