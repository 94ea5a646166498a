//! Random operations on a tree, also from inside callbacks, must leave every node as a plain walk of its ancestors says.

mod engine;
mod operations;
mod walk;

use engine::{Engine, World};

fn run(seed: u64, steps: usize) -> usize {
    let world = World::new(seed);
    for step in 0..steps {
        world.resolver.host().meddling.set(4);
        world.operate();
        world.check(&format!("seed {seed}, step {step}"));
    }
    world.resolver.host().meddling.set(0);
    world.free_everything();
    assert_eq!(world.resolver.node_count(), 1, "seed {seed}: only the root is remembered");
    assert_eq!(world.resolver.host().values_held(), 0, "seed {seed}: every value is released");
    world.resolver.host().loads.get()
}

#[test]
fn the_resolver_agrees_with_an_ancestor_walk() {
    let seeds = std::env::var("HEIRLOOM_SEEDS").map_or(60, |seeds| seeds.parse().expect("a number of seeds"));
    let loads: usize = (0..seeds).map(|seed| run(seed, 200)).sum();
    assert!(loads > 20 * seeds as usize, "the operations load nodes: {loads}");
}

#[test]
fn a_chain_of_ten_thousand_providers_loads_without_deep_recursion() {
    let world = World::new(0);
    let nodes = world.chain(10_000);
    assert!(!world.resolver.is_loaded(nodes[0]));
    world.provide_link(0);
    assert!(nodes.iter().all(|node| world.resolver.is_loaded(*node)));
    assert!(Engine::problems(&world).is_empty());
}
