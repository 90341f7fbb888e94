//! The order of decisions: variables of recent conflicts move to the front (VMTF).

const NONE: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Link {
    ahead: u32,
    behind: u32,
    /// Grows towards the front.
    stamp: i64,
}

#[derive(Default)]
pub(super) struct Queue {
    links: Vec<Link>,
    front: u32,
    back: u32,
    /// Every variable ahead of this one has a value.
    cursor: u32,
}

impl Queue {
    /// A new variable joins at the back, so a gate comes after its inputs.
    pub(super) fn push(&mut self) {
        let var = self.links.len() as u32;
        let ahead = self.links.get_mut(self.back as usize).map_or(NONE, |last| {
            last.behind = var;
            self.back
        });
        self.links.push(Link { ahead, behind: NONE, stamp: -i64::from(var) });
        self.back = var;
    }

    pub(super) fn stamp(&self, var: usize) -> i64 {
        self.links[var].stamp
    }

    /// Moves a variable that has a value to the front.
    pub(super) fn bump(&mut self, var: usize) {
        let Link { ahead, behind, .. } = self.links[var];
        if ahead == NONE {
            return;
        }
        if self.cursor as usize == var {
            self.cursor = ahead;
        }
        self.links[ahead as usize].behind = behind;
        match behind {
            NONE => self.back = ahead,
            _ => self.links[behind as usize].ahead = ahead,
        }
        let stamp = self.stamp(self.front as usize) + 1;
        self.links[self.front as usize].ahead = var as u32;
        self.links[var] = Link { ahead: NONE, behind: self.front, stamp };
        self.front = var as u32;
    }

    /// Notes that `var` has lost its value.
    #[inline]
    pub(super) fn reopen(&mut self, var: usize) {
        if self.stamp(var) > self.stamp(self.cursor as usize) {
            self.cursor = var as u32;
        }
    }

    /// The first variable that `is_open`. There must be one.
    pub(super) fn next(&mut self, is_open: impl Fn(usize) -> bool) -> usize {
        while !is_open(self.cursor as usize) {
            self.cursor = self.links[self.cursor as usize].behind;
        }
        self.cursor as usize
    }
}
