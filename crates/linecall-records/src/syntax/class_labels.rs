//! Hugging Face stores a `ClassLabel` as an index, and its names in the table's metadata.

use serde_json::Value;

use crate::model::datum::Datum;

/// The key of that metadata.
pub(crate) const METADATA_KEY: &str = "huggingface";

/// Where the labels are in a value. A list has those of its items.
#[derive(Clone)]
pub(crate) enum Labels {
    Names(Vec<Datum>),
    Fields(Vec<(String, Labels)>),
}

impl Labels {
    /// Those of a table's columns.
    pub(crate) fn of_table(metadata: Option<&str>) -> Labels {
        let parsed = metadata.and_then(|text| serde_json::from_str::<Value>(text).ok());
        let features = parsed.and_then(|parsed| Labels::of_feature(&parsed["info"]["features"]));
        features.unwrap_or(Labels::Fields(Vec::new()))
    }

    fn of_feature(feature: &Value) -> Option<Labels> {
        // A name such as "2" stands for that number, as it would in a table's cell.
        let name = |name: &Value| {
            let name = name.as_str()?;
            let number = name.parse().ok().filter(|number: &i64| number.to_string() == name);
            Some(number.map_or_else(|| Datum::Text(name.into()), Datum::Integer))
        };
        match (feature, feature["_type"].as_str()) {
            (_, Some("ClassLabel")) => feature["names"]
                .as_array()?
                .iter()
                .map(name)
                .collect::<Option<_>>()
                .map(Labels::Names),
            (_, Some(_)) => Labels::of_feature(feature.get("feature")?),
            (Value::Array(items), _) => Labels::of_feature(items.first()?),
            (Value::Object(fields), _) => {
                let labelled =
                    |(key, field): (&String, _)| Some((key.clone(), Labels::of_feature(field)?));
                let fields: Vec<_> = fields.iter().filter_map(labelled).collect();
                (!fields.is_empty()).then_some(Labels::Fields(fields))
            }
            _ => None,
        }
    }

    pub(super) fn of_field(&self, name: &str) -> Option<&Labels> {
        let Labels::Fields(fields) = self else { return None };
        fields.iter().find(|field| field.0 == name).map(|field| &field.1)
    }

    /// Puts names in the place of the indexes in a value. An index of −1 is a label that is withheld.
    pub(super) fn name(&self, datum: &mut Datum) {
        let named = |names: &[Datum], index: i64| match usize::try_from(index) {
            Ok(index) => names.get(index).cloned().unwrap_or(Datum::Other("no label".into())),
            Err(_) => Datum::Missing,
        };
        match (self, &mut *datum) {
            (Labels::Names(names), Datum::Integer(index)) => *datum = named(names, *index),
            (Labels::Names(names), Datum::Integers(indexes)) => {
                *datum = Datum::List(indexes.iter().map(|&index| named(names, index)).collect());
            }
            (_, Datum::List(items)) => items.iter_mut().for_each(|item| self.name(item)),
            (_, Datum::Fields(fields)) => {
                for (key, value) in fields {
                    self.of_field(key).into_iter().for_each(|labels| labels.name(value));
                }
            }
            _ => {}
        }
    }
}
