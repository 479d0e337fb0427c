//! The games that the functions offer. To deploy your own, add its crate and register it here.

use gridhall::Games;

pub(crate) fn games() -> Games {
    Games::builtin()
}
