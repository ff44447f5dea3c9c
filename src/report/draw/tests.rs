//! Where the data is drawn, read back from the picture against its own axis labels.

use resvg::usvg::roxmltree::{Document, Node};

use super::*;
use crate::search::Pool;

/// Half a pixel.
const TOLERANCE: f64 = UNITS_PER_PIXEL as f64 / 2.0;

/// The colour of [`style`].
const BLUE: &str = "#0072B2";

fn style() -> Style {
    Style::of_rule(2, Pool::Any)
}

fn chart(body: Body) -> Chart {
    let [name, title, subtitle] = ["name", "Title", ""].map(String::from);
    Chart { name, title, subtitle, language: Language::English, body }
}

/// Each panel is its series, by name.
fn plot(kind: Kind, [x_scale, y_scale]: [Scale; 2], panels: &[&[(&str, &[Point])]]) -> Chart {
    let series = |&(label, points): &(&str, &[Point])| Series {
        label: label.into(),
        style: style(),
        points: points.into(),
    };
    let panel = |all: &&[_]| Panel {
        title: String::new(),
        x_label: String::new(),
        series: all.iter().map(series).collect(),
    };
    chart(Body::Plot(Plot {
        kind,
        x_scale,
        y_scale,
        y_label: String::new(),
        panels: panels.iter().map(panel).collect(),
    }))
}

fn svg(chart: Chart) -> String {
    chart.svg(Medium::Screen).unwrap()
}

fn point(x: f64, y: f64) -> Point {
    Point { x, y, ..Point::default() }
}

fn number(node: Node<'_, '_>, attribute: &str) -> f64 {
    node.attribute(attribute).unwrap().parse().unwrap()
}

/// The `x` or `y` of the only text that reads `label`.
fn label_at(picture: &Document<'_>, label: &str, attribute: &str) -> f64 {
    let texts = picture.descendants().filter(|node| node.has_tag_name("text"));
    let found: Vec<_> = texts.filter(|node| node.text().unwrap_or_default().trim() == label).collect();
    assert_eq!(found.len(), 1, "{label}");
    number(found[0], attribute)
}

/// The left, top, right and bottom of each blue shape with this tag.
fn boxes(picture: &Document<'_>, tag: &str) -> Vec<[f64; 4]> {
    let is_blue =
        |node: &Node<'_, '_>| [node.attribute("fill"), node.attribute("stroke")].contains(&Some(BLUE));
    let bounds = |node: Node<'_, '_>| {
        let corners =
            node.attribute("points").unwrap().split_whitespace().map(|it| it.split_once(',').unwrap());
        let (xs, ys): (Vec<f64>, Vec<f64>) =
            corners.map(|(x, y)| (x.parse::<f64>().unwrap(), y.parse::<f64>().unwrap())).unzip();
        let end = |values: &[f64], pick: fn(f64, f64) -> f64| values.iter().copied().reduce(pick).unwrap();
        [end(&xs, f64::min), end(&ys, f64::min), end(&xs, f64::max), end(&ys, f64::max)]
    };
    picture.descendants().filter(|node| node.has_tag_name(tag)).filter(is_blue).map(bounds).collect()
}

fn centre([left, top, right, bottom]: [f64; 4]) -> [f64; 2] {
    [(left + right) / 2.0, (top + bottom) / 2.0]
}

#[track_caller]
fn assert_near<const N: usize>(found: [f64; N], expected: [f64; N]) {
    let is_near = found.iter().zip(expected).all(|(found, expected)| (found - expected).abs() <= TOLERANCE);
    assert!(is_near, "{found:?} is not {expected:?}");
}

#[test]
fn points_lie_at_their_values_and_a_line_is_named_where_it_ends() {
    let points = [point(1.0, 20.0), Point { ci95: Some(10.0), ..point(2.0, 50.0) }, point(4.0, 80.0)];
    let svg = svg(plot(Kind::Lines, [Scale::Slots, Scale::Close], &[&[("mine", &points)]]));
    let picture = Document::parse(&svg).unwrap();
    let x = |label| label_at(&picture, label, "x");
    let y = |label| label_at(&picture, label, "y");
    let [first, second, third] = boxes(&picture, "polygon")[..] else { panic!("three markers") };
    assert_near(centre(first), [x("1"), y("20")]);
    assert_near(centre(second), [x("2"), y("50")]);
    assert_near(centre(third), [x("4"), y("80")]);
    assert!(y("80") < y("20") && x("1") < x("4"));
    let [line, interval] = boxes(&picture, "polyline")[..] else { panic!("a line and an interval") };
    assert_near(line, [x("1"), y("80"), x("4"), y("20")]);
    assert_near(interval, [x("2"), y("60"), x("2"), y("40")]);
    assert_near([y("mine")], [y("80")]);
}

#[test]
fn panels_share_their_axis_and_names_do_not_overlap() {
    let [low, high, higher] = [30.0, 80.0, 80.5].map(|y| [point(1.0, 20.0), point(2.0, y)]);
    let panels: [&[(&str, &[Point])]; 2] = [&[("low", &low)], &[("high", &high), ("higher", &higher)]];
    let svg = svg(plot(Kind::Lines, [Scale::Slots, Scale::Close], &panels));
    let picture = Document::parse(&svg).unwrap();
    let y = |label| label_at(&picture, label, "y");
    let markers = boxes(&picture, "polygon");
    assert_near([centre(markers[1])[1], centre(markers[3])[1]], [y("30"), y("80")]);
    assert!(y("high") - y("higher") >= f64::from(Font::LABEL.size));
}

#[test]
fn a_ranking_has_each_point_on_the_row_of_its_name() {
    let [best, worst] = [[point(2.0, 0.0)], [Point { ci95: Some(2.0), ..point(6.0, 0.0) }]];
    let svg = svg(plot(Kind::Rows, [Scale::Close, Scale::Slots], &[&[("best", &best), ("worst", &worst)]]));
    let picture = Document::parse(&svg).unwrap();
    let x = |label| label_at(&picture, label, "x");
    let y = |label| label_at(&picture, label, "y");
    assert_near(centre(boxes(&picture, "polygon")[0]), [x("2"), y("best")]);
    assert_near(boxes(&picture, "polyline")[0], [x("4"), y("worst"), x("8"), y("worst")]);
    assert!(y("best") < y("worst"));
}

#[test]
fn bars_rise_from_zero_to_their_values() {
    let points = [point(1.0, 20.0), point(2.0, 80.0)];
    let svg = svg(plot(Kind::Bars, [Scale::Slots, Scale::FromZero], &[&[("mine", &points)]]));
    let picture = Document::parse(&svg).unwrap();
    let [first, second] = boxes(&picture, "polyline")[..] else { panic!("two bars") };
    for ([left, top, right, bottom], [slot, height]) in [(first, ["1", "20"]), (second, ["2", "80"])] {
        assert!((left..right).contains(&label_at(&picture, slot, "x")));
        assert_near([top, bottom], [label_at(&picture, height, "y"), label_at(&picture, "0", "y")]);
    }
}

#[test]
fn a_tile_is_in_the_row_of_its_n_and_the_column_of_its_k() {
    let tile =
        |text: &str| Tile { value: 1.0, text: text.into(), certainty: Certainty::Exact, meaning: "m".into() };
    let maps =
        vec![Map { title: String::new(), tiles: [((2, 5), tile("first")), ((3, 6), tile("second"))].into() }];
    let svg = svg(chart(Body::Maps(Maps { maps, x_label: "K".into(), y_label: "N".into() })));
    let picture = Document::parse(&svg).unwrap();
    for (text, n, k) in [("first", "2", "5"), ("second", "3", "6")] {
        let found = [label_at(&picture, text, "x"), label_at(&picture, text, "y")];
        assert_near(found, [label_at(&picture, k, "x"), label_at(&picture, n, "y")]);
    }
}

/// Text vanishes without an error when the font is not found, and a character that it lacks is a box.
#[test]
fn every_character_reaches_png_and_pdf() {
    for format in [ChartFormat::Png, ChartFormat::Pdf] {
        let file = |title: &str| {
            let chart = Chart { title: title.into(), ..plot(Kind::Points, [Scale::Close; 2], &[]) };
            export(&chart, format).unwrap()
        };
        assert!(file("Mean turns").len() > file(".").len() + 400);
        assert!(file("日") != file("本"));
    }
}

#[test]
fn a_pdf_is_the_same_each_time_and_says_what_its_glyphs_stand_for() {
    let points = [point(1.0, 20.0), point(2.0, 80.0)];
    let chart = plot(Kind::Lines, [Scale::Slots, Scale::Close], &[&[("Ж", &points), ("b", &points)]]);
    let file = || export(&chart, ChartFormat::Pdf).unwrap();
    let first = file();
    assert!((0..8).all(|_| file() == first));
    assert!(String::from_utf8_lossy(&first).contains("> <0416>"));
}
