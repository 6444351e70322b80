//! CommonMark, with GitHub's extensions, front matter and maths.

use emend_text::Span;
use pulldown_cmark::{Event, LinkType, Options, Parser, Tag, TagEnd};

use super::elements::{Element, Skipped, is_void};
use super::{span_from, templates};
use crate::builder::Builder;
use crate::{MAX_NESTING, MarkupError, Role};

const EXTENSIONS: Options = Options::ENABLE_TABLES
    .union(Options::ENABLE_FOOTNOTES)
    .union(Options::ENABLE_STRIKETHROUGH)
    .union(Options::ENABLE_TASKLISTS)
    .union(Options::ENABLE_HEADING_ATTRIBUTES)
    .union(Options::ENABLE_YAML_STYLE_METADATA_BLOCKS)
    .union(Options::ENABLE_PLUSES_DELIMITED_METADATA_BLOCKS)
    .union(Options::ENABLE_MATH)
    .union(Options::ENABLE_GFM)
    .union(Options::ENABLE_WIKILINKS);

pub fn read(builder: &mut Builder) -> Result<(), MarkupError> {
    templates::mute_tags(builder);
    let (body, start) = builder.body_with_line_feeds();
    let mut reader = Reader {
        builder,
        depth: 0,
        skipped_from_depth: None,
        skipped_html: None,
    };
    for (event, range) in Parser::new_ext(&body, EXTENSIONS).into_offset_iter() {
        reader.read(event, span_from(start, range));
        if reader.depth > MAX_NESTING {
            return Err(MarkupError::TooDeep);
        }
    }
    Ok(())
}

struct Reader<'b, 'a> {
    builder: &'b mut Builder<'a>,
    depth: usize,
    skipped_from_depth: Option<usize>,
    skipped_html: Option<Skipped>,
}

impl Reader<'_, '_> {
    fn read(&mut self, event: Event, span: Span) {
        match event {
            Event::Start(tag) => {
                if self.skipped_from_depth.is_none() {
                    self.start(&tag, span);
                }
                self.depth += 1;
            }
            Event::End(tag) => {
                self.depth -= 1;
                self.skipped_from_depth.take_if(|from| *from == self.depth);
                self.end(tag);
            }
            _ if self.skipped_from_depth.is_some() => {}
            Event::InlineHtml(html) => self.inline_html(&html, span),
            _ if self.skipped_html.is_some() => {}
            Event::Text(text) if *text == *span.slice(self.builder.source()) => {
                self.builder.text(span);
            }
            Event::Text(entity) => self.builder.symbol(span, &entity),
            Event::Code(_) | Event::InlineMath(_) | Event::DisplayMath(_) => {
                self.builder.stand_in(span);
            }
            Event::SoftBreak => self.builder.space(span),
            Event::HardBreak => self.builder.start_block(Role::Continuation),
            Event::Rule => self.builder.start_block(Role::Paragraph),
            Event::Html(_) | Event::FootnoteReference(_) | Event::TaskListMarker(_) => {}
        }
    }

    fn start(&mut self, tag: &Tag, span: Span) {
        match tag {
            // A paragraph keeps the role that the item around it, or the code before it, has set.
            Tag::Paragraph if self.builder.at_block_start() => {}
            Tag::Paragraph | Tag::BlockQuote(_) | Tag::FootnoteDefinition(_) => {
                self.builder.start_block(Role::Paragraph);
            }
            Tag::Heading { .. } | Tag::Item | Tag::TableCell => {
                self.builder.start_block(Role::Label);
            }
            Tag::CodeBlock(_) | Tag::MetadataBlock(_) => self.skip(),
            Tag::HtmlBlock => {
                self.comments_in(span);
                self.skip();
            }
            Tag::Strikethrough => self.skip(),
            Tag::Image { .. }
            | Tag::Link {
                link_type: LinkType::Autolink | LinkType::Email,
                ..
            } => {
                self.builder.stand_in(span);
                self.skip();
            }
            // The text of these links is also the name of their target.
            Tag::Link {
                link_type: LinkType::Shortcut | LinkType::Collapsed | LinkType::WikiLink { .. },
                ..
            } => self.builder.mute(Span::new(span.start + 1, span.end - 1)),
            _ => {}
        }
    }

    fn end(&mut self, tag: TagEnd) {
        let next = match tag {
            TagEnd::Emphasis
            | TagEnd::Strong
            | TagEnd::Strikethrough
            | TagEnd::Link
            | TagEnd::Image => return,
            TagEnd::CodeBlock => Role::Continuation,
            _ => Role::Paragraph,
        };
        self.skipped_html = None;
        self.builder.start_block(next);
    }

    /// Passes over what the tag that is starting holds.
    fn skip(&mut self) {
        self.skipped_from_depth = Some(self.depth);
    }

    fn comments_in(&mut self, block: Span) {
        let mut start = block.start;
        for part in block.slice(self.builder.source()).split_inclusive("-->") {
            if let Some(at) = part.find("<!--") {
                self.builder.comment(span_from(start, at..part.len()));
            }
            start += part.len();
        }
    }

    fn inline_html(&mut self, html: &str, span: Span) {
        if html.starts_with("<!--") {
            return self.builder.comment(span);
        }
        let (is_end, is_empty) = (html.starts_with("</"), html.ends_with("/>"));
        let name = html.trim_start_matches(['<', '/']);
        let name = name
            .split(|c: char| !c.is_ascii_alphanumeric() && c != '-')
            .next();
        let name = name.unwrap_or_default().to_ascii_lowercase();
        if let Some(skipped) = self.skipped_html.take() {
            self.skipped_html = skipped.after_tag(&name, is_end);
            return;
        }
        let element = Element::named(&name);
        match element {
            Element::Inline => return,
            _ if name == "br" => return self.builder.start_block(Role::Continuation),
            _ if is_end => return,
            // In a paragraph, an unknown tag is most often a placeholder, as in "pass <name>".
            Element::Block(_) => return self.builder.stand_in(span),
            Element::Word | Element::Listing => self.builder.stand_in(span),
            Element::Hidden => {}
        }
        if !is_empty && !is_void(&name) {
            self.skipped_html = Some(Skipped::new(&name));
        }
    }
}
