//! Maps of a difference over N and K, with one number in each tile.

use std::collections::BTreeMap;

use itertools::Itertools;
use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

use super::font::Font;
use super::legend::{Entry, Symbol};
use super::style::{ABOVE_ZERO, BELOW_ZERO, Dashes, INK, MUTED, SHADE, tint};
use super::{Area, Drawn, columns_for, draw_upright, px, width_of};
use crate::order::{sorted, sorted_by};

/// The room for an axis: its numbers and its name.
const AXIS_ROOM: i32 = px(29.0);

const BETWEEN_MAPS: i32 = px(13.0);

const NARROWEST_TILE: i32 = px(22.0);
const WIDEST_TILE: i32 = px(80.0);
const TILE_HEIGHT: i32 = px(19.0);

/// The space around a tile.
const TILE_MARGIN: i32 = px(0.8);

/// Purple beyond this share of its strength needs white text.
const DARK: f64 = 0.6;

/// Maps side by side, with the same axes and one scale of colours.
#[derive(Clone, Debug)]
pub(in crate::report) struct Maps {
    pub maps: Vec<Map>,
    pub x_label: String,
    pub y_label: String,
}

#[derive(Clone, Debug)]
pub(in crate::report) struct Map {
    pub title: String,
    /// By N and K.
    pub tiles: BTreeMap<(usize, usize), Tile>,
}

#[derive(Clone, Debug)]
pub(in crate::report) struct Tile {
    /// Gives the colour: orange above zero and purple below, the darker the further.
    pub value: f64,
    pub text: String,
    pub certainty: Certainty,
    /// What the legend says of tiles like this one.
    pub meaning: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(in crate::report) enum Certainty {
    /// Coloured.
    Exact,
    /// Coloured, with a solid frame.
    Bounded,
    /// Coloured, with a dotted frame.
    Estimate,
    /// White.
    Unknown,
}

impl Tile {
    /// `strength` runs from 0 to 1. The least difference is told from none.
    fn symbol(&self, strength: f64) -> Symbol {
        let share = 0.08 + 0.92 * strength;
        let fill = match self.value {
            _ if self.certainty == Certainty::Unknown => WHITE,
            0.0 => SHADE,
            ..0.0 => tint(BELOW_ZERO, share),
            _ => tint(ABOVE_ZERO, share),
        };
        let frame = match self.certainty {
            Certainty::Exact => None,
            Certainty::Bounded => Some((MUTED, Dashes::SOLID)),
            Certainty::Estimate => Some((MUTED, Dashes::DOTTED)),
            Certainty::Unknown => Some((SHADE, Dashes::SOLID)),
        };
        Symbol::Box { fill, frame }
    }

    fn text_colour(&self, strength: f64) -> RGBColor {
        match self.value {
            _ if self.certainty == Certainty::Unknown => MUTED,
            0.0 => MUTED,
            ..0.0 if strength > DARK => WHITE,
            _ => INK,
        }
    }
}

impl Maps {
    pub(super) fn legend_entries(&self) -> Vec<Entry> {
        let kinds = self.tiles().unique_by(|tile| (&tile.meaning, tile.certainty));
        let kinds = sorted_by(kinds, |a, b| a.certainty.cmp(&b.certainty).then(b.value.total_cmp(&a.value)));
        kinds.iter().map(|tile| Entry { label: tile.meaning.clone(), symbol: tile.symbol(0.4) }).collect()
    }

    pub(super) fn height(&self, width: i32) -> i32 {
        self.maps.len().div_ceil(self.columns(width)) as i32 * self.map_height()
    }

    pub(super) fn draw(&self, area: &Area<'_>) -> Drawn {
        let columns = self.columns(width_of(area));
        let room = (width_of(area) - AXIS_ROOM + BETWEEN_MAPS) / columns as i32 - BETWEEN_MAPS;
        let tile_width = (room / self.ks().len() as i32).min(WIDEST_TILE);
        let map_width = tile_width * self.ks().len() as i32;
        for (row, maps) in (0..).zip(self.maps.chunks(columns)) {
            let top = row * self.map_height() + self.title_height();
            self.draw_y_axis(area, top)?;
            for (column, map) in (0..).zip(maps) {
                self.draw_map(area, map, (AXIS_ROOM + column * (map_width + BETWEEN_MAPS), top), tile_width)?;
            }
        }
        Ok(())
    }

    fn draw_y_axis(&self, area: &Area<'_>, top: i32) -> Drawn {
        let height = self.ns().len() as i32 * TILE_HEIGHT;
        draw_upright(area, &self.y_label, (px(5.0), top + height / 2), height + 2 * AXIS_ROOM)?;
        for (row, n) in (0..).zip(self.ns()) {
            let at = (AXIS_ROOM - px(4.0), top + row * TILE_HEIGHT + TILE_HEIGHT / 2);
            area.draw_text(&n.to_string(), &Font::TICK.anchored(HPos::Right), at)?;
        }
        Ok(())
    }

    /// Its first tile starts at `left` and `top`.
    fn draw_map(&self, area: &Area<'_>, map: &Map, (left, top): (i32, i32), tile_width: i32) -> Drawn {
        let (ns, ks) = (self.ns(), self.ks());
        let width = tile_width * ks.len() as i32;
        let bottom = top + ns.len() as i32 * TILE_HEIGHT;
        let centred = |text: &str, font: Font, at| area.draw_text(text, &font.anchored(HPos::Center), at);
        centred(&map.title, Font::HEADING.fitting(&map.title, width), (left + width / 2, top - px(9.0)))?;
        centred(&self.x_label, Font::LABEL, (left + width / 2, bottom + px(21.0)))?;

        // On a scale of square roots, small values still differ beside large ones.
        let largest = self.tiles().map(|tile| tile.value.abs()).fold(f64::MIN_POSITIVE, f64::max);
        let fitted = |font: Font, tile: &Tile| font.fitting(&tile.text, tile_width - 4 * TILE_MARGIN);
        let font = self.tiles().fold(Font::LABEL, fitted);
        for (column, &k) in (0..).zip(&ks) {
            let x = left + column * tile_width;
            centred(&k.to_string(), Font::TICK, (x + tile_width / 2, bottom + px(8.0)))?;
            for (row, &n) in (0..).zip(&ns) {
                let Some(tile) = map.tiles.get(&(n, k)) else { continue };
                let y = top + row * TILE_HEIGHT;
                let strength = (tile.value.abs() / largest).sqrt();
                let far_corner = (x + tile_width - TILE_MARGIN, y + TILE_HEIGHT - TILE_MARGIN);
                tile.symbol(strength).draw(area, [(x + TILE_MARGIN, y + TILE_MARGIN), far_corner])?;
                let font = Font { colour: tile.text_colour(strength), ..font };
                centred(&tile.text, font, (x + tile_width / 2, y + TILE_HEIGHT / 2))?;
            }
        }
        Ok(())
    }

    fn tiles(&self) -> impl Iterator<Item = &Tile> {
        self.maps.iter().flat_map(|map| map.tiles.values())
    }

    fn ns(&self) -> Vec<usize> {
        sorted(self.maps.iter().flat_map(|map| map.tiles.keys()).map(|&(n, _)| n))
    }

    fn ks(&self) -> Vec<usize> {
        sorted(self.maps.iter().flat_map(|map| map.tiles.keys()).map(|&(_, k)| k))
    }

    fn columns(&self, width: i32) -> usize {
        columns_for(
            self.maps.len(),
            (width - AXIS_ROOM) / (self.ks().len() as i32 * NARROWEST_TILE + BETWEEN_MAPS),
        )
    }

    fn title_height(&self) -> i32 {
        if self.maps.iter().all(|map| map.title.is_empty()) { 0 } else { px(17.0) }
    }

    fn map_height(&self) -> i32 {
        self.title_height() + self.ns().len() as i32 * TILE_HEIGHT + AXIS_ROOM
    }
}
