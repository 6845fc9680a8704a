//! All that the attractor needs to know of a vertex, in one word: an edge costs one cache line.

use std::hint::select_unpredictable;

use crate::Player;

const OWNED_BY_ODD: u32 = 1;
/// Two bits say who holds the vertex: nobody (it is free), Even, Odd, or it is set aside.
const HOLDER: u32 = 6;
const HELD_BY_EVEN: u32 = 2;
/// The count takes the high bits, where wrapping around cannot touch the flags.
const ESCAPE: u32 = 8;

/// A vertex's owner, who has claimed it, and how many of its successors are free.
#[derive(Clone, Copy, Debug)]
pub(super) struct VertexState(u32);

impl VertexState {
    #[inline]
    pub fn free(escapes: u32) -> Self {
        Self(escapes * ESCAPE)
    }

    /// A new state is Even's until this is called.
    #[inline]
    pub fn owned_by(self, owner: Player) -> Self {
        Self(self.0 | owner as u32)
    }

    #[inline]
    pub fn owner(self) -> Player {
        Player::from_is_odd(self.0 & OWNED_BY_ODD != 0)
    }

    #[inline]
    pub fn is_free(self) -> bool {
        self.0 & HOLDER == 0
    }

    #[inline]
    pub fn is_claimed_by(self, player: Player) -> bool {
        self.0 & HOLDER == claim_bits(player)
    }

    #[inline]
    pub fn is_set_aside(self) -> bool {
        self.0 & HOLDER == HOLDER
    }

    #[inline]
    pub fn has_escape(self) -> bool {
        self.0 >= ESCAPE
    }

    /// Whether it is free, and goes to `player` given that one of its successors has.
    #[inline]
    pub fn must_follow(self, player: Player) -> bool {
        // With the flags on top, the player's free vertices come first, and right after them the
        // opponent's that have no escape. So one comparison does, and no branch is needed.
        let rank = |word: u32| word.rotate_right(ESCAPE.ilog2());
        rank(self.0 ^ player as u32) <= rank(OWNED_BY_ODD)
    }

    #[inline]
    pub fn with_one_escape_less(self) -> Self {
        Self(self.0.wrapping_sub(ESCAPE))
    }

    #[inline]
    pub fn with_one_escape_more(self) -> Self {
        Self(self.0.wrapping_add(ESCAPE))
    }

    #[inline]
    pub fn claimed_if(self, condition: bool, player: Player) -> Self {
        select_unpredictable(condition, Self(self.0 | claim_bits(player)), self)
    }

    #[inline]
    pub fn released(self) -> Self {
        Self(self.0 & !HOLDER)
    }

    #[inline]
    pub fn set_aside(self) -> Self {
        Self(self.0 | HOLDER)
    }
}

#[inline]
fn claim_bits(player: Player) -> u32 {
    HELD_BY_EVEN << player as u32
}
