//! The labels of a game's vertices, in one buffer.

use super::Vertex;

/// Labels as bytes, since files come in any encoding. An empty label counts as none.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Labels {
    text: Vec<u8>,
    /// Where each label ends. Stops at the last vertex that has one.
    ends: Vec<usize>,
}

impl Labels {
    /// Labels `vertex`, which must come after every vertex labelled so far.
    #[inline]
    pub fn push(&mut self, vertex: Vertex, label: &[u8]) {
        debug_assert!(vertex.index() >= self.ends.len());
        if !label.is_empty() {
            self.ends.resize(vertex.index(), self.text.len());
            self.text.extend_from_slice(label);
            self.ends.push(self.text.len());
        }
    }

    /// Labels the vertices from `first` on with the parts of `text` that have these `ends`. The
    /// last part may not be empty, unless all are.
    #[inline(always)]
    pub fn extend(&mut self, first: Vertex, text: &[u8], ends: impl Iterator<Item = usize>) {
        if !text.is_empty() {
            let length = self.text.len();
            self.ends.resize(first.index(), length);
            self.ends.extend(ends.map(|end| length + end));
            self.text.extend_from_slice(text);
        }
    }

    /// Adds the labels of `later`, whose first vertex is `first` here.
    pub fn append(&mut self, first: Vertex, later: &Self) {
        self.extend(first, &later.text, later.ends.iter().copied());
    }

    pub fn clear(&mut self) {
        self.text.clear();
        self.ends.clear();
    }

    /// Makes room for `factor` times as many labels again.
    pub fn reserve_more(&mut self, factor: usize) {
        self.ends.reserve(factor * self.ends.len());
        self.text.reserve(factor * self.text.len());
    }

    pub fn shrink_to_fit(&mut self) {
        self.ends.shrink_to_fit();
        self.text.shrink_to_fit();
    }

    #[inline]
    pub fn get(&self, vertex: Vertex) -> Option<&[u8]> {
        let end = *self.ends.get(vertex.index())?;
        let start = vertex.index().checked_sub(1).map_or(0, |previous| self.ends[previous]);
        (start < end).then(|| &self.text[start..end])
    }
}
