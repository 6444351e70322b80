//! HTML, as a stream of tags. No tree is built, so nesting costs nothing.

use emend_text::Span;
use html5gum::{DefaultEmitter, StartTag, Token, Tokenizer};

use super::elements::{Element, Skipped, is_void};
use super::{span_from, templates};
use crate::Role;
use crate::builder::Builder;

/// `&CounterClockwiseContourIntegral;` is the longest.
const LONGEST_ENTITY_BYTES: usize = 33;

pub fn read(builder: &mut Builder) {
    templates::mute_tags(builder);
    let (body, start) = builder.body();
    let source_span = |span: html5gum::Span<usize>| span_from(start, span.start..span.end);
    let mut emitter = DefaultEmitter::<usize>::new_with_span();
    emitter.naively_switch_states(true);

    let mut skipped: Option<Skipped> = None;
    for Ok(token) in Tokenizer::new_with_emitter(body, emitter) {
        match token {
            Token::Comment(comment) => builder.comment(source_span(comment.span)),
            Token::String(text) if skipped.is_none() => read_text(builder, source_span(text.span)),
            Token::StartTag(tag) => {
                let name = String::from_utf8_lossy(&tag.name);
                skipped = match skipped {
                    Some(skipped) if tag.self_closing => Some(skipped),
                    Some(skipped) => skipped.after_tag(&name, false),
                    None => open(builder, &name, &tag, source_span(tag.span)),
                };
            }
            Token::EndTag(tag) => {
                let name = String::from_utf8_lossy(&tag.name);
                if let Some(open) = skipped {
                    skipped = open.after_tag(&name, true);
                } else if let Element::Block(_) = Element::named(&name) {
                    builder.start_block(Role::Continuation);
                }
            }
            _ => {}
        }
    }
}

/// Returns the element if its content is to be passed over.
fn open(builder: &mut Builder, name: &str, tag: &StartTag<usize>, span: Span) -> Option<Skipped> {
    let element = match Element::named(name) {
        Element::Inline if opts_out(tag) => Element::Word,
        Element::Block(_) if opts_out(tag) => Element::Listing,
        element => element,
    };
    match element {
        Element::Inline | Element::Hidden => {}
        Element::Word => builder.stand_in(span),
        Element::Listing => builder.start_block(Role::Continuation),
        Element::Block(role) => builder.start_block(role),
    }
    let holds_prose = matches!(element, Element::Inline | Element::Block(_));
    (!holds_prose && !tag.self_closing && !is_void(name)).then(|| Skipped::new(name))
}

/// Whether the attributes say that the content is not English, or is to be left as it is.
fn opts_out(tag: &StartTag<usize>) -> bool {
    tag.attributes.iter().any(|(name, value)| {
        let value = value.to_ascii_lowercase();
        match &name[..] {
            b"lang" => {
                let is_tag = value.first().is_some_and(u8::is_ascii_alphabetic);
                is_tag && value.split(|&byte| byte == b'-').next() != Some(b"en")
            }
            b"spellcheck" => value == b"false",
            b"translate" => value == b"no",
            _ => false,
        }
    })
}

/// The tokenizer does not say where the entities in a text are, so they are found here.
fn read_text(builder: &mut Builder, span: Span) {
    let text = span.slice(builder.source());
    let mut done = 0;
    for (at, _) in text.match_indices('&') {
        let name = text[at + 1..].bytes().take(LONGEST_ENTITY_BYTES);
        let length = name
            .take_while(|&byte| byte.is_ascii_alphanumeric() || byte == b'#')
            .count();
        if length == 0 {
            continue;
        }
        let end = at + 1 + length + usize::from(text[at + 1 + length..].starts_with(';'));
        builder.text(span_from(span.start, done..at));
        builder.symbol(span_from(span.start, at..end), &decode(&text[at..end]));
        done = end;
    }
    builder.text(span_from(span.start, done..text.len()));
}

fn decode(entity: &str) -> String {
    let text = Tokenizer::new(entity).filter_map(|Ok(token)| match token {
        Token::String(text) => Some(String::from_utf8_lossy(&text).into_owned()),
        _ => None,
    });
    text.collect()
}
