//! A question on the bottom line, and what its answer asks for.

use std::path::PathBuf;

use crate::{
    Point, RuleError, UBig,
    format::Format,
    strings::brief,
    viewer::{Request, cell_named, generation_named},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Question {
    Generation,
    Cell,
    Rule,
    FileName,
}

pub enum Answer {
    Request(Request),
    /// To be looked at.
    Cell(Point),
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
            Question::Cell => "go to x,y (100,-40 or 1e30,2^64): ".to_owned(),
            Question::Rule => "rule (B36/S23, HighLife, B3/S23:T30,15): ".to_owned(),
            Question::FileName => format!("save as ({}): ", usual_name(generation)),
        }
    }

    /// `None` leaves the question open, with an objection.
    pub fn submit(&mut self, generation: &UBig) -> Option<Answer> {
        let answer = self.answer.trim().to_owned();
        let taken = match self.question {
            Question::Cell => cell_named(&answer).map(Answer::Cell),
            Question::Generation => {
                generation_named(&answer, generation).map(Request::GoTo).map(Answer::Request)
            }
            Question::Rule => {
                let rule = answer.parse().map_err(|error: RuleError| error.to_string());
                rule.map(Request::Rule).map(Answer::Request)
            }
            Question::FileName => {
                let name = if answer.is_empty() { usual_name(generation) } else { answer };
                self.file(&name).map(Answer::Request)
            }
        };
        taken.map_err(|objection| self.objection = Some(objection)).ok()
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
