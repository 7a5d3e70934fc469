//! A question on the bottom line, and the request that its answer gives.

use std::path::PathBuf;

use super::session::Request;
use crate::{
    RuleError, UBig,
    format::Format,
    strings::{brief, count},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Question {
    Generation,
    Rule,
    FileName,
}

pub struct Prompt {
    question: Question,
    pub answer: String,
    /// Why the answer was not taken.
    pub objection: Option<String>,
    /// The file that the user was told exists.
    warned_of: Option<PathBuf>,
}

impl Prompt {
    pub fn new(question: Question) -> Self {
        Self { question, answer: String::new(), objection: None, warned_of: None }
    }

    pub fn label(&self, generation: &UBig) -> String {
        match self.question {
            Question::Generation => "go to generation (1e6, 2^40, +100, -1): ".to_owned(),
            Question::Rule => "rule (B36/S23, HighLife, B3/S23:T30,15): ".to_owned(),
            Question::FileName => format!("save as ({}): ", usual_name(generation)),
        }
    }

    /// `None` leaves the question open, with an objection.
    pub fn submit(&mut self, generation: &UBig) -> Option<Request> {
        let answer = self.answer.trim().to_owned();
        let request = match self.question {
            Question::Generation => destination(&answer, generation).map(Request::GoTo),
            Question::Rule => {
                answer.parse().map(Request::Rule).map_err(|e: RuleError| e.to_string())
            }
            Question::FileName if answer.is_empty() => self.file(&usual_name(generation)),
            Question::FileName => self.file(&answer),
        };
        request.map_err(|objection| self.objection = Some(objection)).ok()
    }

    fn file(&mut self, name: &str) -> Result<Request, String> {
        let at_home =
            name.strip_prefix("~/").and_then(|rest| Some(std::env::home_dir()?.join(rest)));
        let mut path = at_home.unwrap_or_else(|| name.into());
        if path.extension().is_none() {
            path.set_extension("rle");
        }
        if Format::for_path(&path).is_some()
            && path.exists()
            && self.warned_of.replace(path.clone()).as_ref() != Some(&path)
        {
            return Err(format!("{} exists; Enter again replaces it", path.display()));
        }
        Ok(Request::Save(path))
    }
}

fn usual_name(generation: &UBig) -> String {
    format!("generation-{}.rle", brief(generation))
}

fn destination(answer: &str, now: &UBig) -> Result<UBig, String> {
    let count = |text| count::count(text).map_err(|error| error.to_string());
    if let Some(ahead) = answer.strip_prefix('+') {
        Ok(now + count(ahead)?)
    } else if let Some(back) = answer.strip_prefix('-') {
        Ok(now - count(back)?.min(now.clone()))
    } else {
        count(answer)
    }
}
