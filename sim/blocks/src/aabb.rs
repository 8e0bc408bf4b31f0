//! Axis-aligned boxes, in world coordinates or within a cell.

use retick_store::{BlockPos, Vec3};

/// An axis-aligned box.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Aabb {
    /// The lowest corner.
    pub min: Vec3,
    /// The highest corner.
    pub max: Vec3,
}

impl Aabb {
    /// A whole cell at the origin.
    pub const UNIT: Self = Self::from_corners([0.0, 0.0, 0.0, 1.0, 1.0, 1.0]);

    /// The box from `[x, y, z]` of its lowest corner to that of its highest.
    pub const fn from_corners(c: [f32; 6]) -> Self {
        Self {
            min: Vec3 {
                x: c[0],
                y: c[1],
                z: c[2],
            },
            max: Vec3 {
                x: c[3],
                y: c[4],
                z: c[5],
            },
        }
    }

    /// The box of a body whose feet are here.
    #[inline]
    pub fn standing(feet: Vec3, width: f32, height: f32) -> Self {
        let half = width / 2.0;
        Self::from_corners([
            feet.x - half,
            feet.y,
            feet.z - half,
            feet.x + half,
            feet.y + height,
            feet.z + half,
        ])
    }

    /// The whole of one cell.
    pub fn of_cell(cell: BlockPos) -> Self {
        Self::UNIT.moved(Vec3 {
            x: cell.x as f32,
            y: cell.y as f32,
            z: cell.z as f32,
        })
    }

    /// The same box elsewhere.
    #[inline]
    pub fn moved(self, by: Vec3) -> Self {
        Self {
            min: self.min + by,
            max: self.max + by,
        }
    }

    /// Larger by so much on each side; negative amounts shrink it.
    #[inline]
    pub fn grown(self, by: Vec3) -> Self {
        Self {
            min: self.min - by,
            max: self.max + by,
        }
    }

    /// The middle.
    pub fn center(self) -> Vec3 {
        (self.min + self.max) * 0.5
    }

    /// Whether the two share some volume. Touching is not enough.
    #[inline]
    pub fn overlaps(self, other: Self) -> bool {
        Bounds::from(self).overlaps(&other.into())
    }

    /// How far along the segment, from 0 to 1, it enters the box; 0 if it starts inside.
    pub fn entry(self, from: Vec3, to: Vec3) -> Option<f32> {
        let from = point(from);
        Bounds::from(self)
            .entry(from, difference(point(to), from))
            .map(|(fraction, _)| fraction as f32)
    }
}

/// Geometry is done in `f64`, where a cell's corner plus a box's corner is exact.
pub(crate) type Point = [f64; 3];
pub(crate) const X: usize = 0;
pub(crate) const Y: usize = 1;
pub(crate) const Z: usize = 2;

/// Coordinates are clamped here, which leaves room for arithmetic on cells.
const FARTHEST_BLOCKS: i32 = 1 << 30;

#[inline]
pub(crate) fn point(v: Vec3) -> Point {
    [v.x.into(), v.y.into(), v.z.into()]
}

#[inline]
pub(crate) fn vector(p: Point) -> Vec3 {
    Vec3 {
        x: p[X] as f32,
        y: p[Y] as f32,
        z: p[Z] as f32,
    }
}

#[inline]
pub(crate) fn difference(a: Point, b: Point) -> Point {
    [a[X] - b[X], a[Y] - b[Y], a[Z] - b[Z]]
}

/// `f64::floor` is a library call on baseline x86-64, and a cast checks its range once more.
#[inline]
pub(crate) fn floor(value: f64) -> i32 {
    // Adding it rounds to a whole number, which then stands in the low bits.
    const ROUNDING: f64 = (3u64 << 51) as f64;
    let limit = f64::from(FARTHEST_BLOCKS);
    let sum = lesser(greater(value, -limit), limit) + ROUNDING;
    sum.to_bits() as i32 - i32::from(value < sum - ROUNDING)
}

#[inline]
pub(crate) fn lesser(a: f64, b: f64) -> f64 {
    if a < b { a } else { b }
}

#[inline]
pub(crate) fn greater(a: f64, b: f64) -> f64 {
    if a > b { a } else { b }
}

#[inline]
pub(crate) fn cell_of(p: Point) -> BlockPos {
    BlockPos {
        x: floor(p[X]),
        y: floor(p[Y]),
        z: floor(p[Z]),
    }
}

#[inline]
pub(crate) fn shifted(cell: BlockPos, x: i32, y: i32, z: i32) -> BlockPos {
    BlockPos {
        x: cell.x.saturating_add(x),
        y: cell.y.saturating_add(y),
        z: cell.z.saturating_add(z),
    }
}

/// How deep a body here may seem to be in a block through `f32` rounding alone.
#[inline]
pub(crate) fn slack(p: Point) -> Point {
    p.map(|coordinate| lesser(1e-5 + coordinate.abs() * f64::from(f32::EPSILON), 0.125))
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Bounds {
    pub min: Point,
    pub max: Point,
}

impl From<Aabb> for Bounds {
    #[inline]
    fn from(aabb: Aabb) -> Self {
        Self {
            min: point(aabb.min),
            max: point(aabb.max),
        }
    }
}

impl Bounds {
    #[inline]
    pub fn standing(feet: Point, width: f32, height: f32) -> Self {
        let half = f64::from(width) / 2.0;
        Self {
            min: [feet[X] - half, feet[Y], feet[Z] - half],
            max: [feet[X] + half, feet[Y] + f64::from(height), feet[Z] + half],
        }
    }

    #[inline]
    pub fn in_cell(local: Aabb, cell: BlockPos) -> Self {
        let origin: Point = [cell.x.into(), cell.y.into(), cell.z.into()];
        let place = |corner: Point| [X, Y, Z].map(|axis| corner[axis] + origin[axis]);
        Self {
            min: place(point(local.min)),
            max: place(point(local.max)),
        }
    }

    #[inline]
    pub fn shrunk(self, by: Point) -> Self {
        Self {
            min: [X, Y, Z].map(|axis| self.min[axis] + by[axis]),
            max: difference(self.max, by),
        }
    }

    /// Everything that the box covers on its way.
    #[inline]
    pub fn swept(self, motion: Point) -> Self {
        Self {
            min: [X, Y, Z].map(|axis| self.min[axis] + lesser(motion[axis], 0.0)),
            max: [X, Y, Z].map(|axis| self.max[axis] + greater(motion[axis], 0.0)),
        }
    }

    #[inline]
    pub fn overlaps(&self, other: &Self) -> bool {
        (0..3).all(|axis| self.min[axis] < other.max[axis] && other.min[axis] < self.max[axis])
    }

    /// The fraction of `motion` at which a point enters, and through which axis.
    pub fn entry(&self, from: Point, motion: Point) -> Option<(f64, usize)> {
        let (mut enter, mut leave, mut face_axis) = (0.0, 1.0, Y);
        for axis in [X, Y, Z] {
            if motion[axis] == 0.0 {
                if from[axis] < self.min[axis] || from[axis] >= self.max[axis] {
                    return None;
                }
                continue;
            }
            let [a, b] = [self.min, self.max].map(|side| (side[axis] - from[axis]) / motion[axis]);
            if lesser(a, b) >= enter {
                (enter, face_axis) = (lesser(a, b), axis);
            }
            leave = lesser(leave, greater(a, b));
        }
        (enter <= leave && leave > 0.0).then_some((enter, face_axis))
    }
}

/// The cell, or the nearest one that leaves room for arithmetic.
pub(crate) fn within_reach(cell: BlockPos) -> BlockPos {
    [cell.x, cell.y, cell.z]
        .map(|at| at.clamp(-FARTHEST_BLOCKS, FARTHEST_BLOCKS))
        .into()
}
