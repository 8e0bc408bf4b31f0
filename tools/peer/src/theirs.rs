//! The peer at its best: cold data in an `Arc` with its hash cached, and one old frame kept.

use std::hash::{Hash, Hasher};
use std::hint::black_box;
use std::sync::Arc;

use bevy::prelude::*;
use bevy_ggrs::prelude::*;
use bevy_ggrs::{
    AdvanceWorld, Checksum, ChecksumPlugin, ConfirmedFrameCount, RollbackFrameCount, SaveWorld,
    SnapshotPlugin, checksum_hasher,
};

use crate::{ENTITIES, moves};

/// Position, velocity and rotation.
#[derive(Component, Clone, Copy)]
struct Body([f32; 8]);

#[derive(Component, Clone)]
struct Cold {
    _fields: Arc<[u8; 368]>,
    hash: u64,
}

fn hash_body(body: &Body) -> u64 {
    let mut hasher = checksum_hasher();
    body.0.map(f32::to_bits).hash(&mut hasher);
    hasher.finish()
}

pub struct World(App);

impl World {
    pub fn new(percent: usize) -> Self {
        let advance = move |frame: Res<RollbackFrameCount>, mut bodies: Query<&mut Body>| {
            for (index, mut body) in bodies.iter_mut().enumerate() {
                if moves(index, frame.0 as usize, percent) {
                    body.0[1] += 0.25;
                }
            }
        };
        let mut app = App::new();
        app.add_plugins((MinimalPlugins, SnapshotPlugin, ChecksumPlugin))
            .add_systems(AdvanceWorld, advance)
            .rollback_component_with_copy::<Body>()
            .rollback_component_with_clone::<Cold>()
            .checksum_component::<Body>(hash_body)
            .checksum_component::<Cold>(|cold| cold.hash);
        app.update();
        for index in 0..ENTITIES {
            let cold = Cold {
                _fields: Arc::new([index as u8; 368]),
                hash: index as u64,
            };
            app.world_mut()
                .spawn((Body([index as f32; 8]), cold, Rollback));
        }
        app.world_mut().flush();
        app.world_mut().run_schedule(SaveWorld);
        Self(app)
    }

    pub fn tick(&mut self) {
        let world = self.0.world_mut();
        let (frame, checksum) = (
            world.resource::<RollbackFrameCount>().0,
            world.resource::<Checksum>().0,
        );
        world.insert_resource(ConfirmedFrameCount(frame));
        world.insert_resource(RollbackFrameCount(frame + 1));
        world.run_schedule(AdvanceWorld);
        world.run_schedule(SaveWorld);
        assert_ne!(
            black_box(world.resource::<Checksum>().0),
            checksum,
            "the peer must see the moves"
        );
    }
}
