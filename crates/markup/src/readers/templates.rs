//! The tags of site generators, `{{ like this }}`, which parsers of Markdown and HTML take for text.

use emend_text::Span;

use crate::builder::Builder;

const DELIMITERS: [(&str, &str); 3] = [("{{", "}}"), ("{%", "%}"), ("<%", "%>")];

/// Bounds what a stray opener can hide.
const LONGEST_TAG_BYTES: usize = 1000;

pub fn mute_tags(builder: &mut Builder) {
    let source = builder.source();
    for (opener, closer) in DELIMITERS {
        let mut start = 0;
        for before_closer in source.split_inclusive(closer) {
            let end = start + before_closer.len();
            if let Some(at) = before_closer.rfind(opener)
                && before_closer.ends_with(closer)
                && before_closer.len() - at <= LONGEST_TAG_BYTES
            {
                builder.mute(Span::new(start + at, end));
            }
            start = end;
        }
    }
}
