//! Text formats: plan files, grids and puzzle IDs.

mod fields;
mod grid;
mod plan_file;
mod puzzle_id;
