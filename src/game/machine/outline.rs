//! The states by name alone, and the routes between them.

use super::state::{State, Superstate};

/// A state, leaf or not, without its storage.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum StateId {
    PassingDice,
    SittingOut,
    Rolling,
    Moving,
    Landing,
    Drawing,
    Choosing,
    Bidding,
    Rebidding,
    Awarding,
    Billing,
    Bankrupt,
    Offered,
    InDebt,
    Jailed,
    Managing,
    Trading,
    Voting,
    Retiring,
    Over,
    Playing,
    Turn,
    Resolving,
    Auction,
    Settling,
    RaisingFunds,
    Consulting,
}

use StateId::*;

const COUNT: usize = StateId::ALL.len();

/// How many states a transition exits and enters, for every source and target. statig would walk
/// the hierarchy to find this out on each transition; the driver's test holds the two together.
const ROUTES: &[[(u8, u8); COUNT]; COUNT] = &{
    let mut routes = [[(0, 0); COUNT]; COUNT];
    let mut pair = 0;
    while pair < COUNT * COUNT {
        let (source, target) = (StateId::ALL[pair / COUNT], StateId::ALL[pair % COUNT]);
        routes[pair / COUNT][pair % COUNT] =
            (source.levels_apart_from(target), target.levels_apart_from(source));
        pair += 1;
    }
    routes
};

impl StateId {
    /// The leaves, then the superstates.
    pub const ALL: [Self; 27] = [
        PassingDice,
        SittingOut,
        Rolling,
        Moving,
        Landing,
        Drawing,
        Choosing,
        Bidding,
        Rebidding,
        Awarding,
        Billing,
        Bankrupt,
        Offered,
        InDebt,
        Jailed,
        Managing,
        Trading,
        Voting,
        Retiring,
        Over,
        Playing,
        Turn,
        Resolving,
        Auction,
        Settling,
        RaisingFunds,
        Consulting,
    ];

    /// The state directly around this one.
    pub const fn parent(self) -> Option<Self> {
        match self {
            Playing | Over => None,
            PassingDice | SittingOut | Turn => Some(Playing),
            Rolling | Resolving | Auction | Settling | RaisingFunds | Consulting | Retiring => {
                Some(Turn)
            }
            Moving | Landing | Drawing | Choosing => Some(Resolving),
            Bidding | Rebidding | Awarding => Some(Auction),
            Billing | Bankrupt => Some(Settling),
            Offered | InDebt | Jailed | Managing => Some(RaisingFunds),
            Trading | Voting => Some(Consulting),
        }
    }

    /// Whether this state lies inside the other, at any depth.
    pub const fn is_inside(self, outer: Self) -> bool {
        match self.parent() {
            Some(parent) => parent as u8 == outer as u8 || parent.is_inside(outer),
            None => false,
        }
    }

    /// This state, and those around it that are not also around the other.
    const fn levels_apart_from(self, other: Self) -> u8 {
        match self.parent() {
            Some(parent) if !other.is_inside(parent) => 1 + parent.levels_apart_from(other),
            _ => 1,
        }
    }

    /// How many states a transition to `target` exits, and how many it enters.
    #[inline(always)]
    pub(super) fn route_to(self, target: Self) -> (usize, usize) {
        let (exits, entries) = ROUTES[self as usize][target as usize];
        (exits.into(), entries.into())
    }
}

impl State {
    #[inline(always)]
    pub fn id(&self) -> StateId {
        match self {
            Self::PassingDice => PassingDice,
            Self::SittingOut => SittingOut,
            Self::Rolling => Rolling,
            Self::Moving(..) => Moving,
            Self::Landing(_) => Landing,
            Self::Drawing(..) => Drawing,
            Self::Choosing(..) => Choosing,
            Self::Bidding(_) => Bidding,
            Self::Rebidding(_) => Rebidding,
            Self::Awarding(_) => Awarding,
            Self::Billing(_) => Billing,
            Self::Bankrupt(_) => Bankrupt,
            Self::Offered => Offered,
            Self::InDebt(_) => InDebt,
            Self::Jailed => Jailed,
            Self::Managing => Managing,
            Self::Trading { .. } => Trading,
            Self::Voting { .. } => Voting,
            Self::Retiring => Retiring,
            Self::Over(_) => Over,
        }
    }
}

impl Superstate<'_> {
    #[inline(always)]
    pub fn id(&self) -> StateId {
        match self {
            Self::Playing => Playing,
            Self::Turn => Turn,
            Self::Resolving => Resolving,
            Self::Auction(_) => Auction,
            Self::Settling => Settling,
            Self::RaisingFunds => RaisingFunds,
            Self::Consulting => Consulting,
        }
    }
}
