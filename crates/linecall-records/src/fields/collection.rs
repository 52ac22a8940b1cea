//! Records that stand inside one object: in lists under its keys, or each under its id.

use super::spare::{self, records_in, subjects_of, with_paths};
use crate::model::game::Game;
use crate::model::problem::Result;
use crate::model::request::Request;
use crate::model::roles::Role;
use crate::schema::binding::Fields;
use crate::schema::likeness::claims_and_settings;
use crate::schema::settings::is_used;
use crate::syntax::value::{Kind, Object, Value};

pub(super) struct Collection<'a> {
    /// Each record, and whether its name is its key.
    pub(super) items: Vec<(Value<'a>, bool)>,
    /// The path of other records in the object, which are not read.
    pub(super) left: Option<String>,
    /// The role that the user mapped to it, and by which path.
    mapped: Option<(Role, &'a str)>,
    /// What stands round it and holds for each record, by its path.
    shared: Vec<(String, Value<'a>)>,
}

fn items_of(records: Value<'_>) -> Vec<(Value<'_>, bool)> {
    let items = spare::items_of(records).into_iter();
    items.map(|item| (item, records.kind() == Kind::Object)).collect()
}

/// Whether a field that has this role beside a list of records has it in each of them. Beside a
/// series of Connect X, the order of the players does not say who started.
fn is_shared(role: Role, value: Value<'_>, request: &Request) -> bool {
    match role {
        _ if request.options.map.field(role).is_some() => !role.is_subject(),
        Role::Players => request.game() == Game::Dominoes,
        Role::Points => value.integer().is_err(),
        _ => role.is_setting(),
    }
}

impl<'a> Collection<'a> {
    /// The one that a role is mapped to; or else an object of nothing but records and their settings.
    #[inline]
    pub(super) fn of(fields: &Fields<'a>, request: &'a Request) -> Option<Collection<'a>> {
        let (game, mut named) = (request.game(), request.options.map.named());
        let mapped = named.find(|&(role, _)| role.is_subject() && fields.get(role).is_some());
        let (mut items, mut left, mut shared) = (Vec::new(), None, Vec::new());
        if let Some((role, _)) = mapped {
            let holds = |value: &Value<'_>| records_in(*value, game).contains(&role);
            items = items_of(fields.get(role).filter(holds)?);
            shared = with_paths(fields, game);
            left = spare::collections(fields, game).into_iter().next().map(|(_, path)| path);
            shared.retain(|(path, value)| {
                let like = claims_and_settings(path, true, request);
                !matches!(value.kind(), Kind::List | Kind::Object)
                    && like.iter().any(|&role| is_used(role, request.subject))
            });
        } else if fields.binding.has_subject() {
            return None;
        } else {
            for (field, value) in (0..fields.width()).map(|field| (field, fields.at(field))) {
                match fields.binding.role_of(field) {
                    Some(role) => is_shared(role, value, request).then_some(())?,
                    None if !subjects_of(value, game).is_empty() => items.push((value, true)),
                    None if !records_in(value, game).is_empty() => items.extend(items_of(value)),
                    None => return None,
                }
            }
            // One record under a key is reached by a path, with all that stands beside it.
            (!matches!(items[..], [] | [(_, true)])).then_some(())?;
        }
        let stated = Role::ALL
            .iter()
            .filter_map(|&role| fields.get(role).filter(|&value| is_shared(role, value, request)));
        shared.extend(stated.map(|value| (value.name.into(), value)));
        Some(Collection { items, left, mapped, shared })
    }

    /// An item with the fields that it gets from the collection, unless it has its own, under any alias.
    pub(super) fn record<'r>(
        &'r self,
        item: Value<'r>,
        key: Option<&'r str>,
        game: Game,
    ) -> Result<Object<'r>> {
        let mut item = item.object()?;
        if let Some((role, path)) = self.mapped {
            match item.members.iter().position(|it| Role::named(it.name, game) == Some(role)) {
                Some(own) => item.members[own].name = path,
                None => return Err(item.lacks(role.name())),
            }
        }
        let id = key.map(|key| Value::cell(Role::Id.name(), key));
        for value in self.shared.iter().map(|(path, value)| value.renamed(path)).chain(id) {
            let role = Role::named(value.name, game);
            let is_own = |member: &Value<'_>| {
                member.is_named(value.name)
                    || role.is_some() && Role::named(member.name, game) == role
            };
            if !item.members.iter().any(is_own) {
                item.members.push(value);
            }
        }
        Ok(item)
    }
}
