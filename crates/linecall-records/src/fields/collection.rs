//! Records that stand inside one object: in a list under a key, or each under its id.

use super::spare;
use crate::model::game::Game;
use crate::model::request::Request;
use crate::model::roles::Role;
use crate::schema::binding::Fields;
use crate::schema::likeness::claims_and_settings;
use crate::schema::settings::is_used;
use crate::syntax::value::{Kind, Object, Value};

pub(super) struct Collection<'a> {
    pub(super) items: Vec<Value<'a>>,
    is_keyed: bool,
    /// The role that the user mapped to it, and by which path.
    mapped: Option<(Role, &'a str)>,
    /// What stands round it and holds for each record, by its path: settings, fields with names like
    /// theirs, and fields that the user mapped.
    shared: Vec<(String, Value<'a>)>,
}

impl<'a> Collection<'a> {
    /// The one that a role is mapped to, or that is the whole of an object with no record of its own.
    #[inline]
    pub(super) fn of(
        whole: Value<'a>,
        fields: &Fields<'a>,
        request: &'a Request,
    ) -> Option<Collection<'a>> {
        let mut named = request.options.map.named().filter(|(role, _)| role.is_subject());
        let (mapped, value) = match named.find_map(|it| Some((it, fields.get(it.0)?))) {
            Some((mapped, value)) => (Some(mapped), value),
            None if fields.binding.has_subject() => return None,
            None => (None, whole),
        };
        let is_of_objects = || (0..fields.width()).all(|at| fields.at(at).kind() == Kind::Object);
        let held = (mapped.is_some() || is_of_objects())
            .then(|| spare::records_in(value, request.game()))??;
        mapped.is_none_or(|(role, _)| held.contains(&role)).then_some(())?;

        let mut shared =
            if mapped.is_some() { spare::with_paths(fields, request.game()) } else { Vec::new() };
        shared.retain(|(path, value)| {
            !matches!(value.kind(), Kind::List | Kind::Object)
                && claims_and_settings(path, true, request)
                    .iter()
                    .any(|&role| is_used(role, request.subject))
        });
        let others = request.options.map.named().map(|it| it.0).filter(|role| !role.is_subject());
        let stated =
            Role::SETTINGS.iter().copied().chain(others).filter_map(|role| fields.get(role));
        shared.extend(stated.map(|value| (value.name.into(), value)));
        let items = value.items().or_else(|_| value.object().map(|it| it.members)).ok()?;
        Some(Collection { items, is_keyed: value.kind() == Kind::Object, mapped, shared })
    }

    /// An item with the fields that it gets from the collection, unless it has its own of those names.
    pub(super) fn record<'r>(
        &'r self,
        mut item: Object<'r>,
        key: &'r str,
        game: Game,
    ) -> Object<'r> {
        if let Some((role, path)) = self.mapped {
            let own = item.members.iter_mut().filter(|it| Role::named(it.name, game) == Some(role));
            own.for_each(|member| member.name = path);
        }
        let id = self.is_keyed.then(|| Value::cell(Role::Id.name(), key));
        for value in self.shared.iter().map(|(path, value)| value.renamed(path)).chain(id) {
            if !item.members.iter().any(|member| member.is_named(value.name)) {
                item.members.push(value);
            }
        }
        item
    }
}
