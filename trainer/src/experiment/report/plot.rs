//! Precision, recall and F against a swept number, in SVG.

use std::collections::BTreeMap;
use std::rc::Rc;

use anyhow::Result;
use plotters::prelude::*;

use crate::experiment::variant::{Variant, titled};
use crate::score::plot::COLOURS;

type Point = (f64, [f64; 3]);

/// A caption and a plot for each set of scores whose systems differ in just one number.
pub fn plots(scores: &[Rc<Variant>]) -> Result<Vec<(String, String)>> {
    let mut curves = BTreeMap::<_, Vec<Point>>::new();
    for score in scores {
        let Some((system, headline)) = score.subject().zip(score.finished.outcome.headline) else {
            continue;
        };
        let mut others = score.choices.clone();
        others.retain(|choice| choice.path != "system");
        let Some(last) = others.iter().rposition(|choice| choice.number().is_some()) else {
            continue;
        };
        let axis = others.remove(last);
        let curve = curves.entry((titled(&system.name, &others), axis.name().to_owned()));
        let point = axis.number().map(|number| (number, headline));
        curve.or_default().extend(point);
    }
    let mut plots = Vec::new();
    for ((caption, axis), mut points) in curves {
        points.sort_by(|a, b| a.0.total_cmp(&b.0));
        if points[0].0 < points[points.len() - 1].0 {
            plots.push((caption, draw(&axis, &points)?));
        }
    }
    Ok(plots)
}

fn draw(axis: &str, points: &[Point]) -> Result<String> {
    let highest = points.iter().flat_map(|point| point.1).fold(1.0, f64::max);
    let mut svg = String::new();
    {
        let area = SVGBackend::with_string(&mut svg, (520, 340)).into_drawing_area();
        let mut chart = ChartBuilder::on(&area)
            .margin(16)
            .x_label_area_size(40)
            .y_label_area_size(64)
            .build_cartesian_2d(points[0].0..points[points.len() - 1].0, 0.0..1.6 * highest)?;
        let font = ("sans-serif", 16);
        let mut mesh = chart.configure_mesh();
        mesh.max_light_lines(0).label_style(font).x_labels(8);
        mesh.x_desc(axis).y_desc("Per cent").draw()?;
        for (index, name) in ["Precision", "Recall", "F"].into_iter().enumerate() {
            let style = COLOURS[index].stroke_width(2).filled();
            let line = points.iter().map(|(x, measures)| (*x, measures[index]));
            chart
                .draw_series(LineSeries::new(line, style).point_size(3))?
                .label(name)
                .legend(move |(x, y)| PathElement::new([(x, y), (x + 20, y)], style));
        }
        let mut legend = chart.configure_series_labels();
        legend.position(SeriesLabelPosition::UpperRight);
        legend.label_font(font).background_style(WHITE).draw()?;
        area.present()?;
    }
    Ok(svg)
}
