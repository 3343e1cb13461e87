//! The real network: TCP, multicast DNS for finding rooms, and a web server for phones.

mod discovery;
mod interfaces;
mod tcp;
mod web;

pub(crate) use tcp::{Tcp, TcpRoom};
pub(crate) use web::Site;
