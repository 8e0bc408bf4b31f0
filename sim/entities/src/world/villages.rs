//! Where the villages are.

use retick_store::{BlockPos, Dimension, Value, Vec3};

use crate::World;

impl World<'_> {
    /// Whether a point lies within a `village.N` field's `radius` of its `center`.
    pub fn is_in_village(&self, dimension: Dimension, at: Vec3) -> bool {
        let holds = |village: &Value| {
            let center: BlockPos = village.get("center")?.to()?;
            let home: Dimension = village
                .get("dimension")
                .and_then(Value::to)
                .unwrap_or_default();
            Some(
                home == dimension
                    && center.center().distance(at) <= village.get("radius")?.as_f32()?,
            )
        };
        let mut fields = self.snapshot().world_fields().into_iter();
        fields.any(|(path, village)| path.starts_with("village.") && holds(&village) == Some(true))
    }
}
