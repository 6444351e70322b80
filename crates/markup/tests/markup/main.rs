mod edits;
mod limits;
mod properties;
mod reading;
