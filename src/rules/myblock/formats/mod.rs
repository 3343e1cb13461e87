//! Text formats: plan files, grids and puzzle IDs.

mod plan_file;
mod puzzle_id;

pub use plan_file::PlanError;
