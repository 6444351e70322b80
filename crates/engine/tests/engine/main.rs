//! The shipped model, as a program that uses the crate sees it.

mod corrections;
mod false_alarms;
mod properties;

use std::fs;
use std::path::Path;
use std::sync::LazyLock;

use emend_engine::Checker;

static CHECKER: LazyLock<Checker> = LazyLock::new(load);

fn load() -> Checker {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../models/en");
    Checker::load(|name| fs::read(folder.join(name)).map(Into::into)).unwrap()
}
