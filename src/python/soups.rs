//! A search of soups, on this machine's threads or in batches from other processes, and the merging of its files.

use std::{fs, io, path::Path, sync::Mutex};

use pyo3::prelude::*;

use super::{
    advance::alone,
    call::Call,
    errors::{of_a_file, warn},
    keywords::{Dict, Keywords, RuleAndGrid},
    questions::BYTES_PER_ROW,
    values::{Value, path},
};
use crate::{
    Error, Size, UBig,
    cli::options::quantity,
    error::Result,
    platform::check_writable,
    search::{
        Merge, RemoteBatch, RowFormat, SearchFile, SearchFormat, SeedRange, SoupSearch,
        SoupSettings,
    },
    strings::{json, printable},
};

struct OpenSearch {
    search: SoupSearch,
    file: Option<SearchFile>,
    /// That of its lines, if it has any.
    format: Option<RowFormat>,
    /// As JSON, if they are kept in place of a file.
    lines: String,
}

/// Its limits hold from its making on.
#[pyclass(frozen, name = "Search", module = "sparselife._native")]
pub struct PySearch {
    state: Mutex<OpenSearch>,
    call: Call,
    #[pyo3(get)]
    count: u128,
}

fn soup_settings(keywords: &mut Keywords) -> PyResult<SoupSettings> {
    let (size, density) = (keywords.parse::<Size>("size")?, keywords.parse("density")?);
    let usual = match (keywords.parse("root")?, keywords.parse("symmetry")?) {
        (None, None) => SoupSettings::new(size.unwrap_or(Size::new(16, 16).expect("it is a size"))),
        _ if size.is_some() || density.is_some() => {
            return Err(
                Error::usage("root and symmetry cannot be used with size or density").into()
            );
        }
        (root, symmetry) => {
            SoupSettings::hashed(root.unwrap_or_default(), symmetry.unwrap_or_default())
        }
    };
    let RuleAndGrid { rule, topology } = keywords.rule_and_grid()?;
    Ok(SoupSettings {
        density: density.unwrap_or(usual.density),
        rule: rule.unwrap_or(usual.rule),
        topology: topology.unwrap_or(usual.topology),
        generations: keywords.count("generations")?.unwrap_or(usual.generations),
        max_population: keywords.count("max_population")?.unwrap_or(usual.max_population),
        ..usual
    })
}

impl PySearch {
    fn with<T: Send>(
        &self,
        py: Python,
        work: impl FnOnce(&mut OpenSearch) -> Result<T> + Send,
    ) -> PyResult<T> {
        let state = &mut *alone(&self.state, "search")?;
        self.call.run(py, || work(state))
    }
}

#[pymethods]
impl PySearch {
    #[new]
    fn new(py: Python, keywords: &Dict) -> PyResult<Self> {
        let mut keywords = Keywords::of(keywords);
        let seeds = keywords.parse::<SeedRange>("seeds")?.unwrap_or((0..0).into());
        let seeds = keywords.parse("shard")?.into_iter().fold(seeds, SeedRange::with_shard);
        let mut search = SoupSearch::new(soup_settings(&mut keywords)?, seeds)?;
        search.settings.threads = keywords.count_with("threads", quantity::positive_usize)?;
        let (path, keeps_rows) = (keywords.read("file", path)?, keywords.flag("rows")?);
        let call = Call::new(keywords)?;
        search.limits = call.limits.clone();
        let state = match path {
            Some(_) if keeps_rows => {
                let cause = "rows cannot be used with file; a .csv or .jsonl file has the rows";
                return Err(Error::usage(cause).into());
            }
            Some(path) => call.run_aside(py, move || {
                let format = SearchFormat::for_path(&path, None)?;
                let file = Some(search.open(&path, format)?);
                Ok(OpenSearch { search, file, format: format.rows(), lines: String::new() })
            })?,
            None => {
                let rows = if keeps_rows { seeds.count() } else { 0 };
                call.afford(UBig::from(rows) * BYTES_PER_ROW, "the table of soups")?;
                let format = keeps_rows.then_some(RowFormat::Json);
                OpenSearch { search, file: None, format, lines: String::new() }
            }
        };
        call.expect(Some(seeds.count().into()), "soups");
        call.has_done(state.search.summary().soups());
        Ok(Self { state: state.into(), call, count: seeds.count() })
    }

    /// Also heeds the timeout.
    fn done(&self, py: Python) -> PyResult<u64> {
        self.with(py, |state| self.call.check().map(|()| state.search.summary().soups()))
    }

    /// What another process needs to know of its lines.
    fn row_format(&self, py: Python) -> PyResult<Option<&'static str>> {
        let name = |format| if format == RowFormat::Csv { "csv" } else { "json" };
        self.with(py, |state| Ok(state.format.map(name)))
    }

    fn run(&self, py: Python) -> PyResult<()> {
        self.with(py, |OpenSearch { search, file, format, lines }| {
            search.run_in_batches(*format, |batches, summary| {
                self.call.has_done(summary.soups());
                match file {
                    Some(file) => file.add(batches, summary)?,
                    None => lines.extend(batches.iter().map(|batch| &*batch.lines)),
                }
                Ok(())
            })
        })
    }

    /// Gives the census and the lines of some of its seeds.
    fn work_out(
        &self,
        py: Python,
        first: u64,
        count: u64,
        row_format: Option<&str>,
    ) -> PyResult<(Vec<u8>, String)> {
        let format =
            row_format.map(|name| if name == "csv" { RowFormat::Csv } else { RowFormat::Json });
        let batch = self.with(py, |state| state.search.work_out(first, count, format))?;
        Ok((batch.census, batch.lines))
    }

    fn add(&self, py: Python, census: &[u8], lines: String) -> PyResult<()> {
        self.with(py, |state| {
            let kept = if state.file.is_none() { lines.clone() } else { String::new() };
            state
                .search
                .add_remote(RemoteBatch { census: census.to_vec(), lines }, state.file.as_mut())?;
            state.lines += &kept;
            Ok(())
        })
    }

    /// Saves the file and lets go of it. Gives the summary and the kept lines, as JSON.
    fn close(&self, py: Python) -> PyResult<(String, String)> {
        self.with(py, |OpenSearch { search, file, lines, .. }| {
            file.take().map_or(Ok(()), |mut file| file.finish(search.summary()))?;
            Ok((json::to_string(search.summary()), std::mem::take(lines)))
        })
    }
}

/// Gives the summary as JSON.
#[pyfunction]
pub fn census(py: Python, files: Vec<Value>, keywords: &Dict) -> PyResult<String> {
    let files = files.iter().map(|file| path("files", file)).collect::<PyResult<Vec<_>>>()?;
    let mut keywords = Keywords::of(keywords);
    let (output, call) = (keywords.read("output", path)?, Call::new(keywords)?);
    for file in &files {
        let unread = |error: io::Error| {
            of_a_file(error.kind(), printable(&format!("{}: {error}", file.display())))
        };
        fs::metadata(file).map_err(unread)?;
    }
    if let Some(output) = &output {
        SearchFormat::for_path(output, None)?;
        check_writable(output).map_err(|error| Error::cannot_write(output, error))?;
    }
    let merge = call.run_aside(py, || Merge::open(files))?;
    let torn =
        |file: &Path| format!("the last line of {} is cut short, and left out", file.display());
    warn(py, merge.cut_short().map(torn))?;
    let summary = call.run_aside(py, || match output {
        Some(output) => merge.save(output),
        None => merge.summarise(),
    });
    Ok(json::to_string(&summary?))
}
