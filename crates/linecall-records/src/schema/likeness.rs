//! The names that are like a role's.

use crate::model::request::{Request, Subject};
use crate::model::roles::Role;
use crate::thresholds::SHORTEST_MISSPELT;

/// What people call each role. Words are run together, in lower case.
#[rustfmt::skip]
const LIKE: &[(Role, &str)] = &[
    (Role::Id, "id index no nr num number seed round time timestamp date key unnamed"),
    (Role::Moves, "moves history sequence actions movelist game position pos plays turns"),
    (Role::Board, "board boards grid position state cells"),
    (Role::Tiles, "tiles tilelist dominoes train rack bones hand"),
    (Role::Hands, "hands hand deal"),
    (Role::Winner, "winner result outcome victor won wonby winningplayer win verdict status reward rewards ganador ergebnis"),
    (Role::Forfeit, "forfeit forfeited termination reason"),
    (Role::Draw, "draw drawn tie tied"),
    (Role::Score, "score scored value eval evaluation points pts"),
    (Role::Points, "points pts score scores total totals"),
    (Role::Game, "game games gameid gameno match matchid matchkey episode hand round partie"),
    (Role::Move, "move column col action drop square"),
    (Role::Tile, "tile bone domino piece stone ficha"),
    (Role::Player, "player seat mover turn by who side agent color colour"),
    (Role::On, "on end"),
    (Role::Rows, "rows height nrows"),
    (Role::Columns, "columns cols width ncols"),
    (Role::X, "x k inarow inrow connect connectn winlength winlen linelength runlength towin"),
    (Role::First, "first starter starts started firstplayer startingplayer"),
    (Role::ToMove, "tomove turn mark next currentplayer nextplayer"),
    (Role::Rules, "rules variant"),
];

/// The words of the last step of a path: `meta.winLength` has `win` and `length`.
fn words(path: &str) -> Vec<String> {
    let (mut spaced, mut last) = (String::new(), ' ');
    for c in path.rsplit('.').next().unwrap_or(path).chars().take(100) {
        spaced.extend((c.is_uppercase() && last.is_lowercase()).then_some(' '));
        spaced.extend(c.to_lowercase());
        last = c;
    }
    spaced
        .split(|c: char| !c.is_alphabetic())
        .filter(|word| !word.is_empty())
        .map(Into::into)
        .collect()
}

fn is_among(words: &[String], names: &str) -> bool {
    let whole = words.concat();
    names.split(' ').any(|name| {
        whole == name
            || name.len() > 1 && words.last().is_some_and(|last| last == name)
            || name.len() > SHORTEST_MISSPELT && whole.contains(name)
    })
}

/// Whether a field may give both sides of the board.
pub(crate) fn is_like_a_size(path: &str) -> bool {
    is_among(&words(path), "size shape dimensions")
}

pub(crate) fn is_like(path: &str, role: Role) -> bool {
    // `first_player_won` says who won.
    if role == Role::First && is_like(path, Role::Winner) {
        return false;
    }
    let (words, own) = (words(path), role.name().replace('_', ""));
    let names = LIKE.iter().find(|like| like.0 == role).map_or(&*own, |like| like.1);
    // `column` is one move, and no misspelt `columns`.
    let is_misspelt = |name: &str| {
        name.len() >= SHORTEST_MISSPELT
            && (!role.is_of_one_move() || role == Role::Player)
            && strsim::osa_distance(&words.concat(), name) == 1
            && name.strip_suffix('s') != Some(&words.concat())
    };
    is_among(&words, names)
        || is_misspelt(&own)
        || names.split(' ').any(|name| name.len() > SHORTEST_MISSPELT && is_misspelt(name))
        // pandas calls a lone column 0.
        || role == Role::Id && words.is_empty() && path != "0"
}

/// The claims and settings that a field's name is like, and that this verb would read from it.
pub(crate) fn claims_and_settings(path: &str, has_moves: bool, request: &Request) -> Vec<Role> {
    let is_read = |role: Role| match role {
        Role::Winner | Role::Forfeit | Role::Loser | Role::Draw => {
            request.subject.has_claims() && role.is_in(request.game())
        }
        Role::ToMove => {
            let is_position = matches!(request.subject, Subject::Values | Subject::Positions);
            is_position && !has_moves && !request.options.is_stated(Role::First.name())
        }
        Role::Score => request.reads_scores() && !request.is_for_convert,
        _ => super::settings::is_used(role, request.subject),
    };
    let is_open = |role: &Role| is_read(*role) && !request.options.is_stated(role.name());
    let roles = Role::ALL.iter().copied().filter(is_open);
    roles.filter(|&role| is_like(path, role)).collect()
}
