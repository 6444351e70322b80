//! One HTML page, with a table for each step that is done.

mod plot;

use std::fmt::Write;
use std::rc::Rc;

use anyhow::Result;
use html_escape::encode_text as escape;

use super::file::Experiment;
use super::variant::{Done, Variant, titled};

pub fn html(experiment: &Experiment, done: &[Done]) -> Result<String> {
    let (title, style) = (escape(&experiment.title), include_str!("style.css"));
    let mut page = format!(
        "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n<title>{title}</title>\n\
         <style>\n{style}</style>\n<h1>{title}</h1>\n\
         <p>Seed {}; {} of {} steps are done. Measures are in per cent.</p>\n",
        experiment.seed,
        done.len(),
        experiment.entries.len()
    );
    for step in done {
        writeln!(page, "<section>\n<h2>{}</h2>", escape(&step.name))?;
        match &step.verdict {
            Some(verdict) => writeln!(page, "<p>{}</p>", escape(verdict))?,
            None => {
                table(&mut page, &step.variants)?;
                for (caption, svg) in plot::plots(&step.variants)? {
                    let caption = escape(&caption);
                    writeln!(
                        page,
                        "<figure>{svg}<figcaption>{caption}</figcaption></figure>"
                    )?;
                }
                details(&mut page, &step.variants)?;
            }
        }
        writeln!(page, "</section>")?;
    }
    Ok(page)
}

/// A score goes by the name of its system.
fn label(variant: &Variant) -> String {
    let Some(system) = variant.subject() else {
        return variant.title();
    };
    let mut choices = variant.choices.clone();
    choices.retain(|choice| choice.path != "system");
    titled(&system.name, &choices)
}

fn table(page: &mut String, variants: &[Rc<Variant>]) -> Result<()> {
    let mut columns = Vec::new();
    for (name, _) in (variants.iter()).flat_map(|variant| &variant.finished.outcome.measures) {
        if !columns.contains(&name) {
            columns.push(name);
        }
    }
    write!(page, "<table>\n<tr><th>Run</th>")?;
    for name in &columns {
        write!(page, "<th>{}</th>", escape(name))?;
    }
    writeln!(page, "<th>Data</th><th>Seconds</th></tr>")?;
    for variant in variants {
        let outcome = &variant.finished.outcome;
        write!(page, "<tr><td>{}</td>", escape(&label(variant)))?;
        for &column in &columns {
            match outcome.measures.iter().find(|(name, _)| name == column) {
                Some((_, value)) => write!(page, "<td>{value:.2}</td>")?,
                None => write!(page, "<td></td>")?,
            }
        }
        let sizes = outcome.sizes.iter();
        let sizes: Vec<_> = sizes.map(|(unit, size)| format!("{size} {unit}")).collect();
        writeln!(
            page,
            "<td>{}</td><td>{:.1}</td></tr>",
            escape(&sizes.join(", ")),
            variant.finished.seconds
        )?;
    }
    Ok(writeln!(page, "</table>")?)
}

fn details(page: &mut String, variants: &[Rc<Variant>]) -> Result<()> {
    writeln!(page, "<details><summary>Settings and samples</summary>")?;
    for variant in variants {
        writeln!(
            page,
            "<h3>{}</h3>\n<p><code>{}</code></p>\n<pre>{}</pre>",
            escape(&label(variant)),
            escape(&variant.job.folder().to_string_lossy()),
            escape(&serde_json::to_string_pretty(&variant.job.settings)?)
        )?;
        for [before, after] in &variant.finished.outcome.samples {
            writeln!(page, "<p>{}<br>→ {}</p>", escape(before), escape(after))?;
        }
    }
    Ok(writeln!(page, "</details>")?)
}
