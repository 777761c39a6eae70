//! Line plots, as SVG.

use std::collections::BTreeMap;
use std::error::Error;
use std::f64::consts::TAU;

use plotters::prelude::*;

use super::text::grouped;
use crate::LabError;

const SIZE: (u32, u32) = (700, 400);
const LEGEND_WIDTH: u32 = 170;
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

/// Each line has a hollow mark of its own, so that lines which coincide can still be told apart: its
/// corners, and its radius.
const MARKS: [(u32, f64); 8] =
    [(16, 3.0), (3, 6.0), (4, 6.5), (16, 7.5), (3, 3.5), (4, 3.5), (5, 5.5), (3, 10.0)];
/// The horizontal axis is in thousandths of its unit.
const FINE: f64 = 1000.0;

#[derive(Clone, Copy)]
pub struct Point {
    pub at: u64,
    pub value: f64,
    pub interval: Option<[f64; 2]>,
}

pub struct Plot {
    /// What to call its file.
    pub name: &'static str,
    pub label: &'static str,
    /// What the horizontal axis counts.
    pub along: &'static str,
    pub is_logarithmic: bool,
    pub is_along_logarithmic: bool,
    /// Each row's name, and its points.
    pub lines: Vec<(String, Vec<Point>)>,
}

impl Plot {
    pub fn new(
        name: &'static str,
        label: &'static str,
        along: &'static str,
        lines: Vec<(String, Vec<Point>)>,
    ) -> Self {
        Self { name, label, along, is_logarithmic: false, is_along_logarithmic: false, lines }
    }

    pub fn to_svg(&self) -> Result<String, LabError> {
        let mut svg = String::new();
        self.draw(&mut svg).map_err(|error| LabError::Plot(error.to_string()))?;
        Ok(svg)
    }

    fn place(&self, at: u64) -> i32 {
        (FINE * if self.is_along_logarithmic { (at.max(1) as f64).log10() } else { at as f64 })
            as i32
    }

    fn height(&self, value: f64) -> f64 {
        if self.is_logarithmic { value.max(1.0).log10() } else { value }
    }

    fn draw(&self, svg: &mut String) -> Result<(), Box<dyn Error>> {
        let points = || self.lines.iter().flat_map(|(_, points)| points);
        let places: BTreeMap<i32, u64> =
            points().map(|point| (self.place(point.at), point.at)).collect();
        let [first, last] =
            [places.keys().min(), places.keys().max()].map(|end| end.copied().unwrap_or(0));
        let room = ((last - first) / 20).max(1);
        let ticks: Vec<i32> = places.keys().copied().step_by(places.len() / 13 + 1).collect();
        let heights = || {
            points().flat_map(|it| it.interval.unwrap_or([it.value; 2])).map(|it| self.height(it))
        };
        let (least, most) =
            (heights().reduce(f64::min).unwrap_or(0.0), heights().reduce(f64::max).unwrap_or(0.0));
        let air = ((most - least) / 20.0).max(1e-3);
        let (least, most) = if self.is_logarithmic {
            (least.floor(), most.floor() + 1.0)
        } else {
            (least - air, most + air)
        };
        let label = |height: &f64| match self.is_logarithmic {
            true => grouped(10f64.powf(*height).round() as u64),
            false => format!("{}", (height * 1000.0).round() / 1000.0 + 0.0),
        };

        let area = SVGBackend::with_string(svg, SIZE).into_drawing_area();
        area.fill(&WHITE)?;
        let (area, legend) = area.split_horizontally(SIZE.0 - LEGEND_WIDTH);
        let mut frame = ChartBuilder::on(&area);
        frame
            .margin(14)
            .caption(self.label, FONT)
            .x_label_area_size(42)
            .y_label_area_size(if self.is_logarithmic { 96 } else { 44 });
        let mut chart = frame
            .build_cartesian_2d((first - room..last + room).with_key_points(ticks), least..most)?;
        let labels = if self.is_logarithmic { (most - least) as usize + 1 } else { 8 };
        let mut mesh = chart.configure_mesh();
        mesh.x_desc(self.along)
            .label_style(FONT)
            .x_label_formatter(&|place| places.get(place).copied().map_or(String::new(), grouped))
            .y_labels(labels)
            .y_label_formatter(&label)
            .light_line_style(TRANSPARENT)
            .bold_line_style(BLACK.mix(0.1))
            .draw()?;

        for (index, (name, points)) in self.lines.iter().enumerate() {
            let pen = COLOURS[index % COLOURS.len()].stroke_width(2);
            let mark = || {
                PathElement::new(outline(MARKS[(index + index / COLOURS.len()) % MARKS.len()]), pen)
            };
            let spot = |point: &Point, value: f64| (self.place(point.at), self.height(value));
            let bar = |it: &Point| {
                Some(PathElement::new(it.interval?.map(|end| spot(it, end)), pen.stroke_width(1)))
            };
            chart.draw_series([PathElement::new(
                Vec::from_iter(points.iter().map(|it| spot(it, it.value))),
                pen,
            )])?;
            chart.draw_series(points.iter().filter_map(bar))?;
            chart.draw_series(
                points.iter().map(|it| EmptyElement::at(spot(it, it.value)) + mark()),
            )?;
            let text = Text::new(name.clone(), (16, -7), FONT);
            legend.draw(&(EmptyElement::at((12, 50 + 22 * index as i32)) + mark() + text))?;
        }
        Ok(area.present()?)
    }
}

fn outline((corners, radius): (u32, f64)) -> Vec<(i32, i32)> {
    let angles = (0..=corners).map(|corner| TAU * f64::from(corner) / f64::from(corners));
    angles
        .map(|it| ((radius * it.sin()).round() as i32, (-radius * it.cos()).round() as i32))
        .collect()
}
