//! What HTML's elements are to a reader, in a page or inside Markdown.

use crate::Role;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Element {
    /// Its text is part of the sentence around it.
    Inline,
    /// It takes the place of a word, and what it holds is not prose.
    Word,
    /// It holds no prose, and has no place in a sentence.
    Hidden,
    /// It parts what comes before from what comes after, and holds no prose.
    Listing,
    Block(Role),
}

impl Element {
    /// `name` is in lower case. Custom elements count as blocks, so as not to join what is apart.
    pub fn named(name: &str) -> Self {
        match name {
            "a" | "abbr" | "b" | "bdi" | "bdo" | "big" | "cite" | "data" | "dfn" | "em"
            | "font" | "i" | "ins" | "mark" | "q" | "small" | "span" | "strong" | "time" | "u"
            | "wbr" => Self::Inline,
            "code" | "img" | "input" | "kbd" | "math" | "output" | "samp" | "svg" | "tt"
            | "var" => Self::Word,
            "del" | "iframe" | "noembed" | "noscript" | "rp" | "rt" | "s" | "script" | "style"
            | "sub" | "sup" | "template" => Self::Hidden,
            "plaintext" | "pre" | "textarea" | "xmp" => Self::Listing,
            "p" | "blockquote" => Self::Block(Role::Paragraph),
            "br" => Self::Block(Role::Continuation),
            _ => Self::Block(Role::Label),
        }
    }
}

/// Whether the element never has an end tag.
pub fn is_void(name: &str) -> bool {
    const VOID: [&str; 13] = [
        "area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "source",
        "track", "wbr",
    ];
    VOID.contains(&name)
}

/// An element whose content is being passed over.
pub struct Skipped {
    name: String,
    open: usize,
}

impl Skipped {
    pub fn new(name: &str) -> Self {
        let name = name.to_owned();
        Self { name, open: 1 }
    }

    /// Takes note of a tag. Nothing is left once the element has ended.
    pub fn after_tag(mut self, name: &str, is_end: bool) -> Option<Self> {
        if name == self.name {
            self.open = if is_end { self.open - 1 } else { self.open + 1 };
        }
        (self.open > 0).then_some(self)
    }
}
