//! Applies every `with` to the module that it names.

use std::collections::hash_map::Entry;
use std::mem;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Declaration, Fault, Import, ModuleId, Provider};
use crate::Key;

/// Who a `with` on the root module comes from.
const HOST: &str = "the host";

/// Moves the overrides of every import into the declarations of the modules in `order`.
pub fn apply<R: PartialEq>(
    declarations: &mut [Declaration<R>],
    order: &[ModuleId],
    root: Import<R>,
    faults: &mut Vec<Fault>,
) {
    let mut withs = vec![(None, root)];
    for &importer in order {
        for import in declarations[importer].imports.iter_mut().filter(|import| !import.overrides.is_empty()) {
            withs.push((Some(importer), Import { module: import.module, overrides: mem::take(&mut import.overrides) }));
        }
    }
    if withs.iter().all(|(_, with)| with.overrides.is_empty()) {
        return;
    }

    let mut positions = FxHashMap::default();
    let mut owners = FxHashMap::default();
    for &module in order {
        for (position, provider) in declarations[module].providers.iter().enumerate() {
            positions.insert((module, provider.key.clone()), position);
            owners.entry(provider.key.clone()).or_insert(module);
        }
    }
    let used = used_keys(declarations, order, &withs);

    let mut replaced_by: FxHashMap<_, (Option<ModuleId>, usize)> = FxHashMap::default();
    for (importer, Import { module, overrides }) in withs {
        for provider in overrides {
            let slot = (module, provider.key.clone());
            let own = positions.get(&slot).copied();
            let name = |module: Option<ModuleId>| module.map_or(HOST, |module| &declarations[module].name).to_owned();
            if own.is_none() && !used.contains(&slot) {
                let owner = owners.get(&provider.key).map(|&owner| name(Some(owner)));
                let (module, importer) = (name(Some(module)), name(importer));
                faults.push(Fault::UnusedOverride { module, key: provider.key, importer, owner });
                continue;
            }
            match replaced_by.entry(slot) {
                Entry::Occupied(earlier) => {
                    let &(first, position) = earlier.get();
                    if declarations[module].providers[position] != provider {
                        let importers = [name(first), name(importer)];
                        faults.push(Fault::Disagreement { module: name(Some(module)), key: provider.key, importers });
                    }
                }
                Entry::Vacant(entry) => {
                    entry.insert((importer, place(&mut declarations[module].providers, own, provider)));
                }
            }
        }
    }
}

/// The keys that each module asks for. A `with` may add one of these, as a setting for example.
fn used_keys<R>(
    declarations: &[Declaration<R>],
    order: &[ModuleId],
    withs: &[(Option<ModuleId>, Import<R>)],
) -> FxHashSet<(ModuleId, Key)> {
    let mut used = FxHashSet::default();
    for &module in order {
        let Declaration { providers, variables, exports, tree_exports, .. } = &declarations[module];
        let injected = providers.iter().flat_map(Provider::used_keys);
        let keys = injected.chain(variables.iter().map(|variable| &variable.key)).chain(exports).chain(tree_exports);
        used.extend(keys.map(|key| (module, key.clone())));
    }
    for (_, with) in withs {
        used.extend(with.overrides.iter().flat_map(Provider::used_keys).map(|key| (with.module, key.clone())));
    }
    used
}

fn place<R>(providers: &mut Vec<Provider<R>>, position: Option<usize>, provider: Provider<R>) -> usize {
    match position {
        Some(position) => {
            providers[position] = provider;
            position
        }
        None => {
            providers.push(provider);
            providers.len() - 1
        }
    }
}
