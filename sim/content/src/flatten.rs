//! Hot properties computed at load, into one array per column, indexed by dense id.

/// A reviewed gap: the value for an id that has none of its own.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Exception {
    /// The id with the gap.
    pub id: usize,
    /// The column with the gap; `None` for every column.
    pub column: Option<&'static str>,
    /// What is stored instead.
    pub value: f64,
    /// Why the gap exists.
    pub reason: &'static str,
}

/// Why a table cannot be built.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum FlattenError {
    /// Two sources share this id, or it is past the table's end.
    #[error("id {0} is repeated or out of range")]
    BadId(usize),
    /// The column has no value, default or exception for this id.
    #[error("column `{0}` has no value for id {1}")]
    Missing(&'static str, usize),
    /// The column's type cannot hold this id's value.
    #[error("column `{0}` cannot hold {2}, the value of id {1}")]
    DoesNotFit(&'static str, usize, f64),
    /// The exception covers no gap.
    #[error("the exception for id {} ({}) matches nothing", .0.id, .0.reason)]
    UnusedException(Exception),
}

/// A number type that a column can have.
pub trait FlatValue: Sized {
    /// The value, unless it is out of range, or a fraction for an integer type.
    fn checked(value: f64) -> Option<Self>;
}

macro_rules! flat_values {
    ($fits:expr; $($kind:ty),*) => {$(
        impl FlatValue for $kind {
            fn checked(value: f64) -> Option<Self> {
                let narrowed = value as Self;
                $fits(value, f64::from(narrowed)).then_some(narrowed)
            }
        }
    )*};
}
flat_values!(|value, narrowed| value == narrowed; u8, u16, u32, i8, i16, i32);
flat_values!(|_, narrowed: f64| narrowed.is_finite(); f32, f64);

/// Builds the columns of one table.
///
/// ```
/// # use retick_content::Flatten;
/// let blocks = [(1, 15.0), (0, 0.0)];
/// let mut table = Flatten::new(blocks, 2, &[])?;
/// let light: Vec<u8> = table.column("light", None, |light| Some(*light))?;
/// table.finish()?;
/// assert_eq!(light, [0, 15]);
/// # Ok::<(), retick_content::FlattenError>(())
/// ```
#[must_use = "`finish` checks the exceptions"]
pub struct Flatten<T> {
    sources: Vec<Option<T>>,
    /// Each with whether it has matched.
    exceptions: Vec<(Exception, bool)>,
}

impl<T> Flatten<T> {
    /// A table of `length` ids, from `(id, source)` pairs. An id may have no source.
    pub fn new(
        sources: impl IntoIterator<Item = (usize, T)>,
        length: usize,
        exceptions: &[Exception],
    ) -> Result<Self, FlattenError> {
        let mut by_id: Vec<Option<T>> = (0..length).map(|_| None).collect();
        for (id, source) in sources {
            *by_id
                .get_mut(id)
                .filter(|slot| slot.is_none())
                .ok_or(FlattenError::BadId(id))? = Some(source);
        }
        Ok(Self {
            sources: by_id,
            exceptions: exceptions
                .iter()
                .map(|&exception| (exception, false))
                .collect(),
        })
    }

    /// One column. An id takes its source's value, else the default, else an exception's.
    pub fn column<V: FlatValue>(
        &mut self,
        name: &'static str,
        default: Option<f64>,
        read: impl Fn(&T) -> Option<f64>,
    ) -> Result<Vec<V>, FlattenError> {
        let mut excepted = |id: usize| {
            let covers =
                |gap: &Exception| gap.id == id && gap.column.is_none_or(|column| column == name);
            let covering = self.exceptions.iter_mut().filter(|(gap, _)| covers(gap));
            let (gap, matched) = covering.min_by_key(|(gap, _)| gap.column.is_none())?;
            *matched = true;
            Some(gap.value)
        };
        let cell = |(id, source): (usize, &Option<T>)| {
            let value = source
                .as_ref()
                .and_then(&read)
                .or(default)
                .or_else(|| excepted(id));
            let value = value.ok_or(FlattenError::Missing(name, id))?;
            V::checked(value).ok_or(FlattenError::DoesNotFit(name, id, value))
        };
        self.sources.iter().enumerate().map(cell).collect()
    }

    /// Fails if an exception matched nothing, so that none outlives the gap it covers.
    pub fn finish(self) -> Result<(), FlattenError> {
        let unused = self.exceptions.into_iter().find(|(_, matched)| !matched);
        unused.map_or(Ok(()), |(exception, _)| {
            Err(FlattenError::UnusedException(exception))
        })
    }
}
