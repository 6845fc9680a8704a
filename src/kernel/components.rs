//! Strongly connected components, by Pearce's variant of Tarjan's search, without recursion.

use std::hint::select_unpredictable;

use crate::Vertex;

const UNVISITED: u32 = 0;
/// Above every index, so that an edge into a finished component lowers nothing.
const FINISHED: u32 = u32::MAX;

/// A reusable search for strongly connected components. A call costs the edges that it visits,
/// whatever the size of the game.
///
/// ```
/// use parena::kernel::Components;
///
/// let game = parena::format::parse_game("0 0 0 1; 1 0 0 0,2; 2 1 1 2;")?;
/// let mut components = Components::new(game.vertex_count());
/// components.search(game.vertices(), |vertex| game.successors(vertex), |_| true);
/// assert_eq!(components.iter().map(<[_]>::len).collect::<Vec<_>>(), [1, 2]);
/// # Ok::<(), parena::format::ReadError>(())
/// ```
#[derive(Debug)]
pub struct Components {
    /// The index of a vertex on the path, and afterwards the lowest one that it reaches.
    low: Vec<u32>,
    path: Vec<Visit>,
    /// Visited vertices whose component is not complete.
    open: Vec<Vertex>,
    /// The components of the last search, one after the other, and where each ends.
    members: Vec<Vertex>,
    ends: Vec<u32>,
}

/// A vertex on the search's path.
#[derive(Clone, Copy, Debug)]
struct Visit {
    vertex: Vertex,
    /// The lowest index that it is known to reach.
    low: u32,
    edges_left: u32,
}

impl Visit {
    /// Gives `vertex` the next index.
    #[inline(always)]
    fn of(vertex: Vertex, visited: &mut u32, low: &mut [u32]) -> Self {
        *visited += 1;
        low[vertex.index()] = *visited;
        Self { vertex, low: *visited, edges_left: 0 }
    }
}

impl Components {
    /// A search for games of up to `vertex_count` vertices.
    pub fn new(vertex_count: usize) -> Self {
        Self {
            low: vec![UNVISITED; vertex_count],
            path: Vec::new(),
            open: Vec::new(),
            members: Vec::new(),
            ends: Vec::new(),
        }
    }

    /// Finds the components that `roots` reach through the `successors` that pass `is_inside`,
    /// and returns the work done.
    pub fn search<'e>(
        &mut self,
        roots: impl IntoIterator<Item = Vertex>,
        successors: impl Fn(Vertex) -> &'e [Vertex],
        is_inside: impl Fn(Vertex) -> bool,
    ) -> usize {
        self.members.drain(..).for_each(|vertex| self.low[vertex.index()] = UNVISITED);
        self.ends.clear();
        let Self { low, path, open, members, ends } = self;
        let (low, mut visited, mut work) = (low.as_mut_slice(), 0, 0);
        for root in roots {
            if low[root.index()] != UNVISITED {
                continue;
            }
            let (mut visit, mut edges) = (Visit::of(root, &mut visited, low), successors(root));
            work += 1 + edges.len();
            loop {
                if let Some(&target) = edges.split_off_first() {
                    let reached =
                        select_unpredictable(is_inside(target), low[target.index()], FINISHED);
                    if reached == UNVISITED {
                        path.push(Visit { edges_left: edges.len() as u32, ..visit });
                        (visit, edges) = (Visit::of(target, &mut visited, low), successors(target));
                        work += 1 + edges.len();
                    } else {
                        visit.low = visit.low.min(reached);
                    }
                    continue;
                }
                let index = std::mem::replace(&mut low[visit.vertex.index()], visit.low);
                if index == visit.low {
                    let mut next = Some(visit.vertex);
                    while let Some(member) = next {
                        low[member.index()] = FINISHED;
                        members.push(member);
                        next = open.pop_if(|open| low[open.index()] >= index);
                    }
                    ends.push(members.len() as u32);
                } else {
                    open.push(visit.vertex);
                }
                let Some(parent) = path.pop() else { break };
                visit = Visit { low: parent.low.min(visit.low), ..parent };
                edges = successors(parent.vertex);
                edges = &edges[edges.len() - parent.edges_left as usize..];
            }
        }
        work
    }

    /// The components of the last search. No edge leads from one to a later one.
    pub fn iter(&self) -> impl Iterator<Item = &[Vertex]> {
        let mut start = 0;
        self.ends.iter().map(move |&end| {
            &self.members[std::mem::replace(&mut start, end as usize)..end as usize]
        })
    }
}
