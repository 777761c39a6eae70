//! Line plots, as SVG.

use std::error::Error;

use plotters::prelude::*;

use super::text::grouped;
use crate::LabError;

const SIZE: (u32, u32) = (560, 380);
const FONT: (&str, u32) = ("sans-serif", 16);
/// Okabe and Ito's colours, which colour-blind readers can tell apart, with grey for their yellow.
const COLOURS: [RGBColor; 8] = [
    RGBColor(0, 0, 0),
    RGBColor(230, 159, 0),
    RGBColor(86, 180, 233),
    RGBColor(0, 158, 115),
    RGBColor(150, 150, 150),
    RGBColor(0, 114, 178),
    RGBColor(204, 121, 167),
    RGBColor(213, 94, 0),
];

pub struct Plot {
    /// What to call its file.
    pub name: &'static str,
    pub label: &'static str,
    /// What the horizontal axis counts.
    pub along: &'static str,
    pub is_logarithmic: bool,
    /// Each row's name, and its points.
    pub lines: Vec<(String, Vec<(u32, f64)>)>,
}

impl Plot {
    pub fn to_svg(&self) -> Result<String, LabError> {
        let mut svg = String::new();
        self.draw(&mut svg).map_err(|error| LabError::Plot(error.to_string()))?;
        Ok(svg)
    }

    fn draw(&self, svg: &mut String) -> Result<(), Box<dyn Error>> {
        let height = |value: f64| if self.is_logarithmic { value.max(1.0).log10() } else { value };
        let points = || self.lines.iter().flat_map(|(_, points)| points);
        let deepest = points().map(|point| point.0).max().unwrap_or(0).max(2);
        let least = points().map(|point| height(point.1)).reduce(f64::min).unwrap_or(0.0).floor();
        let most = points().map(|point| height(point.1)).fold(least + 1.0, f64::max).ceil();
        let label = |height: &f64| match self.is_logarithmic {
            true => grouped(10f64.powf(*height).round() as u64),
            false => format!("{}", (height * 100.0).round() / 100.0),
        };

        let area = SVGBackend::with_string(svg, SIZE).into_drawing_area();
        area.fill(&WHITE)?;
        let mut frame = ChartBuilder::on(&area);
        frame
            .margin(14)
            .caption(self.label, FONT)
            .x_label_area_size(42)
            .y_label_area_size(if self.is_logarithmic { 96 } else { 44 });
        let mut chart = frame.build_cartesian_2d(1..deepest, least..most)?;
        let labels = if self.is_logarithmic { (most - least) as usize + 1 } else { 8 };
        let mut mesh = chart.configure_mesh();
        mesh.x_desc(self.along)
            .label_style(FONT)
            .y_labels(labels)
            .y_label_formatter(&label)
            .light_line_style(TRANSPARENT)
            .bold_line_style(BLACK.mix(0.1))
            .draw()?;

        for ((name, points), colour) in self.lines.iter().zip(COLOURS.iter().cycle()) {
            let line = LineSeries::new(
                points.iter().map(|&(depth, value)| (depth, height(value))),
                colour.filled().stroke_width(2),
            )
            .point_size(2);
            chart
                .draw_series(line)?
                .label(name)
                .legend(|(x, y)| PathElement::new([(x, y), (x + 18, y)], colour.stroke_width(3)));
        }
        let corner = if matches!(self.name, "score" | "loss") {
            SeriesLabelPosition::UpperRight
        } else {
            SeriesLabelPosition::UpperLeft
        };
        chart
            .configure_series_labels()
            .position(corner)
            .label_font(FONT)
            .background_style(WHITE.mix(0.8))
            .draw()?;
        Ok(area.present()?)
    }
}
