use retick_definitions::Action;
use retick_store::Vec3;

use crate::{Actor, Observe, Parties, fields};

impl Actor<'_> {
    pub(super) fn carry_out(&mut self, action: &Action, _parties: &Parties<'_>) {
        match action {
            Action::PlaySound(sound) => self.sound(sound),
            Action::EmitParticle(particle) => {
                self.occur("particle", [("particle", particle.as_str().into())])
            }
            Action::SetHomePosition => self.set(&fields::HOME, self.position().cell()),
            Action::ExecuteEventOnHomeBlock(event) => {
                self.send_to_block(event, self.get(&fields::HOME))
            }
            Action::StopMovement {
                horizontal,
                vertical,
            } => {
                self.stop_walking();
                let (Vec3 { x, y, z }, keep) =
                    (self.velocity(), |stops: bool| if stops { 0.0 } else { 1.0 });
                self.set_velocity(Vec3::new(
                    x * keep(*horizontal),
                    y * keep(*vertical),
                    z * keep(*horizontal),
                ));
            }
            Action::ResetTarget => self.set_target(None),
            _ => {}
        }
    }
}
