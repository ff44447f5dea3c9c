//! From SVG to PNG and PDF, with the font that is built into the program.

use std::fmt::Display;
use std::sync::{Arc, LazyLock};

use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{Options, Tree, fontdb};

use strum::{Display, IntoStaticStr, VariantArray};

use super::font::BUILT_IN;
use super::pdf::pdf;
use super::{Chart, Medium};
use crate::names;
use crate::{Error, Result};

/// The kinds of file that a chart is saved as.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Display, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum ChartFormat {
    Svg,
    Png,
    Pdf,
}

impl std::str::FromStr for ChartFormat {
    type Err = crate::Error;

    fn from_str(text: &str) -> crate::Result<Self> {
        names::parse("format", text, &[])
    }
}

/// PNG pixels for each CSS pixel: about 250 dpi across a page.
const SHARPNESS: f32 = 2.5;

static FONTS: LazyLock<Arc<fontdb::Database>> = LazyLock::new(|| {
    let mut fonts = fontdb::Database::new();
    for face in [dejavu::sans::regular(), dejavu::sans::bold()] {
        fonts.load_font_source(fontdb::Source::Binary(Arc::new(face)));
    }
    fonts.set_sans_serif_family(BUILT_IN);
    Arc::new(fonts)
});

/// The bytes of the chart's file.
pub(in crate::report) fn export(chart: &Chart, format: ChartFormat) -> Result<Vec<u8>> {
    match format {
        ChartFormat::Svg => Ok(chart.svg(Medium::Screen)?.into()),
        ChartFormat::Png => png(&chart.svg(Medium::Paper)?),
        ChartFormat::Pdf => pdf(&parse(&chart.svg(Medium::Paper)?)?)
            .ok_or_else(|| fault("it has a shape or a font that we cannot write as PDF")),
    }
}

fn parse(svg: &str) -> Result<Tree> {
    Tree::from_str(svg, &Options { fontdb: Arc::clone(&FONTS), ..Options::default() }).map_err(fault)
}

fn png(svg: &str) -> Result<Vec<u8>> {
    let tree = parse(svg)?;
    let size = tree.size().to_int_size().scale_by(SHARPNESS);
    let mut pixels = size
        .and_then(|size| Pixmap::new(size.width(), size.height()))
        .ok_or_else(|| fault("it is too large"))?;
    resvg::render(&tree, Transform::from_scale(SHARPNESS, SHARPNESS), &mut pixels.as_mut());
    pixels.encode_png().map_err(fault)
}

fn fault(cause: impl Display) -> Error {
    Error::Failed(format!("cannot convert a chart: {cause}"))
}
