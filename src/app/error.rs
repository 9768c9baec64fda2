//! Why a request came to nothing.

use std::io;
use std::path::{Path, PathBuf};

use super::report::{Report, StoredReport};
use crate::input::{Problems, refusal};
use crate::lab::Answer;

/// Why a request could not be carried out.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A file or the request is wrong. This holds all that was found, each with its place.
    #[error("{0}")]
    Input(Problems),
    /// The place for the output holds something else, or is in use.
    #[error("{message}")]
    Occupied {
        /// What is in the way.
        message: String,
        /// How to get round it.
        help: String,
    },
    /// A file could not be written.
    #[error("cannot write {}: {cause}", path.display())]
    Write {
        /// The file or folder.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    /// A bot or a cluster failed.
    #[error("{0}")]
    Play(String),
    /// The games stopped, but those so far are saved, and [`Context::resume`](crate::Context::resume) goes on with them.
    #[error("{cause}")]
    Resumable {
        /// Where they are.
        folder: PathBuf,
        /// Why they stopped.
        cause: Box<Error>,
    },
    /// The games were played, but their report could not be written.
    #[error("{cause}")]
    NotWritten {
        /// All of it.
        report: Box<Report<Answer>>,
        /// Why not.
        cause: Box<Error>,
    },
    /// There is nothing to resume.
    #[error("{} is complete already.", .0.folder.display())]
    AlreadyComplete(Box<StoredReport>),
}

impl From<Problems> for Error {
    fn from(problems: Problems) -> Self {
        Self::Input(problems)
    }
}

impl Error {
    pub(crate) fn occupied(message: String, help: &str) -> Self {
        Self::Occupied { message, help: help.into() }
    }

    /// Any error as a list of problems, each with its advice.
    pub fn into_problems(self) -> Problems {
        match self {
            Self::Input(problems) => problems,
            Self::Occupied { message, help } => refusal(message, &help),
            Self::Resumable { cause, .. } | Self::NotWritten { cause, .. } => cause.into_problems(),
            other => refusal(other.to_string(), ""),
        }
    }
}

pub(crate) fn cannot_write(path: &Path) -> impl Fn(io::Error) -> Error {
    move |cause| Error::Write { path: path.into(), cause }
}
