//! Precision against recall as the threshold moves, in SVG.

use anyhow::Result;
use emend_engine::{Checker, Options};
use emend_model::Calibration;
use plotters::prelude::*;

use super::calibrate::at_threshold;
use super::corpora::Development;
use super::outcome::Outcomes;

/// Tells the lines apart for colour-blind readers too.
pub const COLOURS: [RGBColor; 3] = [
    RGBColor(0, 114, 178),
    RGBColor(213, 94, 0),
    RGBColor(60, 60, 60),
];

pub fn draw(mut checker: Checker, calibration: &Calibration, sets: &Development) -> Result<String> {
    let mut points_at = |threshold| {
        checker.calibrate(at_threshold(calibration, threshold));
        let Outcomes(outcomes) = Outcomes::new(&checker, &Options::default(), sets);
        outcomes.map(|outcome| {
            (
                100.0 * outcome.score.recall(),
                100.0 * outcome.score.precision(),
            )
        })
    };
    let curves: Vec<_> = (6..=17).map(|step| points_at(step as f32 / 20.0)).collect();
    let defaults = points_at(calibration.thresholds.default);

    let mut svg = String::new();
    {
        let area = SVGBackend::with_string(&mut svg, (640, 420)).into_drawing_area();
        area.fill(&WHITE)?;
        let mut chart = ChartBuilder::on(&area)
            .margin(16)
            .x_label_area_size(40)
            .y_label_area_size(50)
            .build_cartesian_2d(0.0..60.0, 0.0..100.0)?;
        let font = ("sans-serif", 16);
        let whole = |value: &f64| format!("{value:.0}");
        chart
            .configure_mesh()
            .max_light_lines(0)
            .label_style(font)
            .x_label_formatter(&whole)
            .y_label_formatter(&whole)
            .x_desc("Recall (a dot marks the default sensitivity)")
            .y_desc("Precision")
            .draw()?;
        for (index, (corpus, colour)) in sets.corpora.iter().zip(COLOURS).enumerate() {
            let style = colour.stroke_width(2);
            let points = curves
                .iter()
                .map(|points| points[index])
                .filter(|(recall, _)| *recall > 0.0);
            chart
                .draw_series(LineSeries::new(points, style))?
                .label(corpus.name)
                .legend(move |(x, y)| PathElement::new([(x, y), (x + 20, y)], style));
            chart.draw_series([Circle::new(defaults[index], 4, colour.filled())])?;
        }
        chart
            .configure_series_labels()
            .position(SeriesLabelPosition::LowerRight)
            .label_font(font)
            .background_style(WHITE)
            .draw()?;
        area.present()?;
    }
    Ok(svg)
}
