//! The fields of one row. A table has up to four million, so each takes four bytes beyond its text.

#[derive(Default)]
pub(super) struct Fields {
    text: String,
    ends: Vec<u32>,
}

impl Fields {
    pub(super) fn len(&self) -> usize {
        self.ends.len()
    }

    pub(super) fn is_empty(&self) -> bool {
        self.ends.is_empty()
    }

    /// Whether none of them holds anything.
    pub(super) fn are_blank(&self) -> bool {
        self.text.is_empty()
    }

    pub(super) fn get(&self, index: usize) -> Option<&str> {
        (index < self.len()).then(|| &self[index])
    }

    pub(super) fn iter(&self) -> impl DoubleEndedIterator<Item = &str> + ExactSizeIterator + Clone {
        (0..self.len()).map(|index| &self[index])
    }
}

impl std::ops::Index<usize> for Fields {
    type Output = str;

    #[inline]
    fn index(&self, index: usize) -> &str {
        let start = index.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.text[start as usize..self.ends[index] as usize]
    }
}

impl<'a> FromIterator<&'a str> for Fields {
    fn from_iter<I: IntoIterator<Item = &'a str>>(all: I) -> Self {
        let mut fields = Self::default();
        for field in all {
            fields.text += field;
            fields.ends.push(fields.text.len() as u32);
        }
        // Copies have no spare room.
        Self { text: fields.text.as_str().into(), ends: fields.ends.as_slice().into() }
    }
}
