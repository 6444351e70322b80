//! Typst: its markup, and the content blocks inside its code.

use emend_text::Span;
use typst_syntax::{SyntaxKind, SyntaxNode, ast};

use crate::builder::Builder;
use crate::{MAX_NESTING, MarkupError, Role};

/// The content given to these functions is part of the sentence around the call.
const INLINE_FUNCTIONS: [&str; 9] = [
    "box",
    "emph",
    "highlight",
    "link",
    "overline",
    "smallcaps",
    "strong",
    "text",
    "underline",
];

/// These calls leave no word in the sentence around them.
const HIDDEN_FUNCTIONS: [&str; 7] = [
    "footnote",
    "h",
    "label",
    "linebreak",
    "metadata",
    "pagebreak",
    "v",
];

pub fn read(builder: &mut Builder) -> Result<(), MarkupError> {
    let (body, start) = builder.body();
    let root = typst_syntax::parse(body);
    let result = read_markup(builder, Node { node: &root, start }, 0);
    dismantle(root);
    result
}

/// The parser limits brackets, but not a chain such as `a.b.c`, which is as deep as it is long.
/// Dropping that from the top would overflow the stack.
fn dismantle(root: SyntaxNode) {
    let mut nodes = vec![root];
    while let Some(node) = nodes.pop() {
        nodes.extend(node.children().cloned());
    }
}

#[derive(Clone, Copy)]
struct Node<'a> {
    node: &'a SyntaxNode,
    start: usize,
}

impl<'a> Node<'a> {
    fn kind(self) -> SyntaxKind {
        self.node.kind()
    }

    fn span(self) -> Span {
        Span::new(self.start, self.start + self.node.len())
    }

    fn children(self) -> impl Iterator<Item = Node<'a>> {
        self.node.children().scan(self.start, |next, node| {
            let start = std::mem::replace(next, *next + node.len());
            Some(Node { node, start })
        })
    }
}

fn read_markup(builder: &mut Builder, parent: Node, depth: usize) -> Result<(), MarkupError> {
    if depth > MAX_NESTING {
        return Err(MarkupError::TooDeep);
    }
    for child in parent.children() {
        let span = child.span();
        match child.kind() {
            SyntaxKind::Text | SyntaxKind::Space | SyntaxKind::SmartQuote => builder.text(span),
            SyntaxKind::Parbreak => builder.start_block(Role::Paragraph),
            SyntaxKind::Linebreak => builder.start_block(Role::Continuation),
            SyntaxKind::Escape | SyntaxKind::Shorthand => {
                let escape = child.node.cast().map(ast::Escape::get);
                let meaning = escape.or(child.node.cast().map(ast::Shorthand::get));
                builder.symbol(span, &String::from_iter(meaning));
            }
            SyntaxKind::Raw if child.node.cast().is_some_and(ast::Raw::block) => {
                builder.start_block(Role::Continuation);
            }
            SyntaxKind::Raw | SyntaxKind::Link | SyntaxKind::Ref | SyntaxKind::Equation => {
                builder.stand_in(span);
            }
            SyntaxKind::Strong | SyntaxKind::Emph => read_content(builder, child, None, depth)?,
            SyntaxKind::Heading
            | SyntaxKind::ListItem
            | SyntaxKind::EnumItem
            | SyntaxKind::TermItem => read_content(builder, child, Some(Role::Label), depth)?,
            SyntaxKind::LineComment | SyntaxKind::BlockComment => builder.comment(span),
            SyntaxKind::Hash | SyntaxKind::Label | SyntaxKind::Semicolon | SyntaxKind::Shebang => {}
            _ => read_code(builder, child, depth)?,
        }
    }
    Ok(())
}

/// Reads the markup inside `parent`: as blocks of their own if there is a `role`.
fn read_content(
    builder: &mut Builder,
    parent: Node,
    role: Option<Role>,
    depth: usize,
) -> Result<(), MarkupError> {
    for child in parent.children() {
        match child.kind() {
            SyntaxKind::Markup => {
                if let Some(role) = role {
                    builder.start_block(role);
                }
                read_markup(builder, child, depth + 1)?;
            }
            SyntaxKind::LineComment | SyntaxKind::BlockComment => builder.comment(child.span()),
            _ => {}
        }
    }
    if role.is_some() {
        builder.start_block(Role::Paragraph);
    }
    Ok(())
}

fn read_code(builder: &mut Builder, code: Node, depth: usize) -> Result<(), MarkupError> {
    let callee = code
        .children()
        .next()
        .filter(|_| code.kind() == SyntaxKind::FuncCall);
    let function = callee.map_or("", |callee| callee.span().slice(builder.source()));
    let has_content = code.span().slice(builder.source()).ends_with(']');
    let is_inline = code.kind() == SyntaxKind::ContentBlock
        || has_content && INLINE_FUNCTIONS.contains(&function);
    if !is_inline && !code.kind().is_stmt() && !HIDDEN_FUNCTIONS.contains(&function) {
        builder.stand_in(code.span());
    }

    let mut pending = vec![code];
    while let Some(next) = pending.pop() {
        match next.kind() {
            SyntaxKind::ContentBlock if is_inline => read_content(builder, next, None, depth)?,
            SyntaxKind::ContentBlock => {
                let around = builder.interrupt(next.start);
                read_content(builder, next, None, depth)?;
                builder.resume(around);
            }
            SyntaxKind::LineComment | SyntaxKind::BlockComment => builder.comment(next.span()),
            SyntaxKind::Equation => {}
            _ => {
                let first = pending.len();
                pending.extend(next.children());
                pending[first..].reverse();
            }
        }
    }
    Ok(())
}
