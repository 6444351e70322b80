/// The lines of a corpus file, without a byte-order mark or line endings.
pub fn lines(text: &str) -> Vec<&str> {
    text.trim_start_matches('\u{feff}').lines().collect()
}
