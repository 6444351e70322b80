//! What the editor can offer to do about suggestions.

use emend_engine::{Category, Suggestion};
use lsp_types::{
    CodeAction, CodeActionKind, CodeActionParams, CodeActionTriggerKind, Command, TextEdit,
};
use serde_json::{Value, json};

use crate::client::Client;
use crate::open_document::OpenDocument;

pub const FIX_ALL: &str = "source.fixAll.emend";
pub const QUICK_FIX: &str = "quickfix";

/// Takes the document's URI and a key.
pub const IGNORE: &str = "emend.ignore";
/// Takes the document's URI and a word, as does the next.
pub const ADD_TO_DICTIONARY: &str = "emend.addToDictionary";
pub const ADD_TO_PROJECT: &str = "emend.addToProject";

/// A selection may hold thousands, and no menu is of use at that length.
const MOST_SUGGESTIONS_IN_A_MENU: usize = 20;

/// Whether the answer would be the same if it waited. A menu does not wait for a long document.
pub fn can_answer(document: &OpenDocument, request: &CodeActionParams) -> bool {
    if wants_fix_all(request) && !wants(request, QUICK_FIX) {
        document.is_done()
    } else {
        document.is_published()
    }
}

pub fn answer(
    document: &OpenDocument,
    request: &CodeActionParams,
    client: &Client,
) -> Vec<CodeAction> {
    let mut actions = Vec::new();
    if wants(request, QUICK_FIX) {
        let range = request.range;
        let [start, end] = [range.start, range.end].map(|at| document.buffer.offset(at));
        let is_touched = |found: &&Suggestion| found.start <= end && start <= found.end;
        let touched = document.suggestions.iter().filter(is_touched);
        for suggestion in touched.take(MOST_SUGGESTIONS_IN_A_MENU) {
            actions.extend(quick_fixes(document, suggestion, client));
        }
    }
    if wants_fix_all(request) && document.is_done() {
        actions.extend(fix_all(document, client));
    }
    actions
}

/// Kinds nest, so that `source` takes in `source.fixAll`.
fn wants(request: &CodeActionParams, kind: &str) -> bool {
    let takes_in = |wanted: &CodeActionKind| format!("{kind}.").starts_with(&format!("{wanted}."));
    let only = request.context.only.as_ref();
    only.is_none_or(|only| only.iter().any(takes_in))
}

/// Many people run `source.fixAll` on saving, for their linters. Some of our suggestions are wrong,
/// so they are only ever applied by hand.
fn wants_fix_all(request: &CodeActionParams) -> bool {
    let is_automatic = request.context.trigger_kind == Some(CodeActionTriggerKind::Automatic);
    wants(request, FIX_ALL) && !is_automatic
}

fn quick_fixes(document: &OpenDocument, found: &Suggestion, client: &Client) -> Vec<CodeAction> {
    let quick_fix = |title: String| CodeAction {
        title,
        kind: Some(CodeActionKind::QuickFix),
        diagnostics: Some(vec![document.diagnostic(found)]),
        ..CodeAction::default()
    };
    let replace = |(rank, replacement): (usize, &String)| CodeAction {
        is_preferred: Some(rank == 0),
        edit: Some(client.edit(document, vec![text_edit(document, found, replacement)])),
        ..quick_fix(match on_one_line(replacement).as_str() {
            "" => format!("Remove “{}”", on_one_line(&found.original)),
            shown => format!("Change to “{shown}”"),
        })
    };
    let run = |title: String, command: &str, argument: Value| CodeAction {
        command: Some(Command {
            title: title.clone(),
            command: command.to_owned(),
            arguments: Some(vec![json!(document.uri), argument]),
            tooltip: None,
        }),
        ..quick_fix(title)
    };

    let mut actions: Vec<_> = found.replacements.iter().enumerate().map(replace).collect();
    let word = &found.original;
    let is_word = word
        .chars()
        .all(|c| c.is_alphanumeric() || "-'’".contains(c));
    if found.category == Category::Spelling && is_word {
        let title = format!("Add “{word}” to your dictionary");
        actions.push(run(title, ADD_TO_DICTIONARY, json!(word)));
        if document.project.is_some() {
            let title = format!("Add “{word}” to emend.toml");
            actions.push(run(title, ADD_TO_PROJECT, json!(word)));
        }
    }
    let key = json!(document.ignore_key(found));
    actions.push(run("Ignore this suggestion".to_owned(), IGNORE, key));
    actions
}

fn fix_all(document: &OpenDocument, client: &Client) -> Option<CodeAction> {
    let best = |found: &Suggestion| Some(text_edit(document, found, found.replacements.first()?));
    let edits: Vec<_> = document.suggestions.iter().filter_map(best).collect();
    (!edits.is_empty()).then(|| CodeAction {
        title: format!("Apply all of Emend’s suggestions ({})", edits.len()),
        kind: Some(CodeActionKind::new(FIX_ALL)),
        edit: Some(client.edit(document, edits)),
        ..CodeAction::default()
    })
}

fn text_edit(document: &OpenDocument, found: &Suggestion, replacement: &str) -> TextEdit {
    let range = document.buffer.range(found.start, found.end);
    TextEdit::new(range, replacement.to_owned())
}

fn on_one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}
