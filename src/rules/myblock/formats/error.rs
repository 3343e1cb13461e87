//! The error for a plan file or a grid.

use std::fmt::{self, Display};

/// What is wrong with a plan, and on which line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlanError {
    line: Option<usize>,
    cause: String,
}

impl PlanError {
    pub(super) fn at(line: usize, cause: impl Display) -> Self {
        Self { line: Some(line), cause: cause.to_string() }
    }

    pub(super) fn whole(cause: impl Display) -> Self {
        Self { line: None, cause: cause.to_string() }
    }
}

impl Display for PlanError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.line.iter().try_for_each(|line| write!(f, "line {line}: "))?;
        f.write_str(&self.cause)
    }
}

impl std::error::Error for PlanError {}
