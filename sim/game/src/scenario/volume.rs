//! Creator Tools' block volumes: layers of text from the bottom up, rows from the lowest z.

use std::collections::BTreeMap;
use std::path::Path;

use retick_content::Place;
use retick_store::{Block, BlockPos};
use serde_json::{Value, json};

use super::schema::VOLUME;
use super::terrain::Site;
use super::validate::{Document, read_text};
use super::{entries, stored};
use crate::Error;

impl Site {
    pub(super) fn lay_volume_file(&mut self, path: &Path, named_at: Place) -> Result<(), Error> {
        let text = read_text(path).map_err(|error| Error::at(named_at, error.to_string()))?;
        let document = Document::parse(&text, path, &VOLUME)?;
        self.lay_volume(&document.value, &|within| document.place(within))?;
        self.mentions.extend(document.mentions);
        self.warnings.extend(document.warnings);
        Ok(())
    }

    pub(super) fn lay_volume(
        &mut self,
        volume: &Value,
        place: &dyn Fn(&str) -> Place,
    ) -> Result<(), Error> {
        let layers = self.read_layers(volume, place)?;
        let rows = || layers.iter().flatten();
        let inferred = [
            rows().map(Vec::len).max(),
            Some(layers.len()),
            layers.iter().map(Vec::len).max(),
        ];
        let size = |axis: &str, inferred: Option<usize>| {
            stored(&volume["size"][axis]).unwrap_or(inferred.unwrap_or(0) as i32)
        };
        let size = [
            size("x", inferred[0]),
            size("y", inferred[1]),
            size("z", inferred[2]),
        ];
        let low: BlockPos = ["x", "y", "z"]
            .map(|axis| stored(&volume["southWestBottom"][axis]).unwrap_or(0))
            .into();
        let dimension = self.dimension_of(volume);
        if !size.contains(&0) {
            let corners = [low, low.offset(size[0] - 1, size[1] - 1, size[2] - 1)];
            self.count_cubes(corners, || place("size"))?;
            self.fill(dimension, corners, |cell| {
                let row = layers
                    .get((cell.y - low.y) as usize)
                    .and_then(|layer| layer.get((cell.z - low.z) as usize));
                row.and_then(|row| row.get((cell.x - low.x) as usize))
                    .copied()
                    .unwrap_or_else(Block::air)
            });
        }
        for (index, entity) in entries(volume, "entities") {
            let at = [("x", low.x), ("y", low.y), ("z", low.z)];
            let at = at.map(|(axis, corner)| {
                f64::from(corner) + entity["locationWithinVolume"][axis].as_f64().unwrap_or(0.0)
            });
            let spawn = json!({"type": entity["typeId"], "at": at, "dimension": dimension.name()});
            self.spawns
                .push((spawn, place(&format!("entities/{index}"))));
        }
        Ok(())
    }

    /// The blocks by layer, row and column.
    fn read_layers(
        &mut self,
        volume: &Value,
        place: &dyn Fn(&str) -> Place,
    ) -> Result<Vec<Vec<Vec<Block>>>, Error> {
        let mut key = BTreeMap::from([(' ', Block::air())]);
        for (symbol, entry) in volume["key"].as_object().into_iter().flatten() {
            let place = place(&format!("key/{symbol}"));
            let symbol = symbol.parse::<char>().map_err(|_| {
                Error::at(
                    place.clone(),
                    format!("`{symbol}` in the key must be one character"),
                )
            })?;
            key.insert(
                symbol,
                self.block(&entry["typeId"], &entry["properties"], place),
            );
        }
        let read_row = |layer: usize, row: usize, text: &Value| -> Result<Vec<Block>, Error> {
            let block = |(column, symbol): (usize, char)| {
                key.get(&symbol).copied().ok_or_else(|| {
                    let cause = format!("`{symbol}` is not in the key (layer {layer}, row {row}, column {column}, counted from 0)");
                    Error::at(place(&format!("blockLayersBottomToTop/{layer}/{row}")), cause)
                })
            };
            text.as_str()
                .unwrap_or_default()
                .chars()
                .enumerate()
                .map(block)
                .collect()
        };
        let read_layer = |(layer, rows): (usize, &Value)| {
            rows.as_array()
                .into_iter()
                .flatten()
                .enumerate()
                .map(|(row, text)| read_row(layer, row, text))
                .collect()
        };
        entries(volume, "blockLayersBottomToTop")
            .map(read_layer)
            .collect()
    }
}
